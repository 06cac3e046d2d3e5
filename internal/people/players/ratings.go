package players

import (
	"context"
	"math"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/rating"
)

// Leader is a row of a leaderboard.
type Leader struct {
	Rank   int  `json:"rank"`
	Player Card `json:"player"`
	Rating
}

// RatingPoint is a rating after a game.
type RatingPoint struct {
	GameID string    `json:"game_id"`
	Rating int       `json:"rating"`
	At     time.Time `json:"at"`
	Refund int       `json:"refund,omitempty" doc:"The points of that game, which were given back then. Only the player and administrators get such an item."`
}

// Rival is a player's score in all finished games against one opponent.
type Rival struct {
	Opponent Card `json:"opponent"`
	Record
}

func checkVariant(variant string) error {
	return fault.CheckChoice("variant", variant, engine.VariantNames()...)
}

// Leaderboard lists the best players of a variant, those with a provisional rating only if asked.
func (s *Service) Leaderboard(
	ctx context.Context, variant string, provisional bool, page paging.Request,
) (paging.List[Leader], error) {
	return paging.ByOffset(page, func(offset, limit int) ([]Leader, error) {
		if err := checkVariant(variant); err != nil {
			return nil, err
		}
		r, maxDeviation := s.DB.Read(ctx), float64(rating.ProvisionalAbove)
		if provisional {
			maxDeviation = rating.Initial().Deviation
		}
		ratings, err := r.BestRatings(variant, maxDeviation, offset, limit)
		if err != nil {
			return nil, err
		}
		cards, err := cardsFor(r, ratings, func(r storage.Rating) string { return r.PlayerID })
		leaders := make([]Leader, len(ratings))
		for i, stored := range ratings {
			leaders[i] = Leader{Rank: offset + i + 1, Player: cards[stored.PlayerID], Rating: ratingOf(&stored)}
		}
		return leaders, err
	})
}

// RatingHistory lists a player's rating after each rated game, newest first.
func (s *Service) RatingHistory(
	ctx context.Context, actor auth.Actor, handle, variant string, page paging.Request,
) (paging.List[RatingPoint], error) {
	return paging.ByOffset(page, func(offset, limit int) ([]RatingPoint, error) {
		if err := checkVariant(variant); err != nil {
			return nil, err
		}
		r := s.DB.Read(ctx)
		player, err := r.PlayerByHandle(handle)
		if err != nil {
			return nil, err
		}
		changes, err := r.LatestRatingChanges(actor, player.ID, variant, offset, limit)
		points := make([]RatingPoint, len(changes))
		for i, change := range changes {
			points[i] = RatingPoint{GameID: change.GameID, Rating: int(math.Round(change.Value)), At: change.CreatedAt.Time(), Refund: change.Refund}
		}
		return points, err
	})
}

// Rivals lists a player's head-to-head scores, the most frequent opponent
// first; or only the score against one, if a handle is given.
func (s *Service) Rivals(
	ctx context.Context, actor auth.Actor, handle, against string, page paging.Request,
) (paging.List[Rival], error) {
	return paging.ByOffset(page, func(offset, limit int) ([]Rival, error) {
		r := s.DB.Read(ctx)
		player, err := r.PlayerByHandle(handle)
		opponent := &storage.Player{}
		if err == nil && against != "" {
			opponent, err = r.PlayerByHandle(against)
		}
		if err != nil {
			return nil, err
		}
		rivalries, err := r.Rivalries(actor, player.ID, opponent.ID, offset, limit)
		if err != nil {
			return nil, err
		}
		cards, err := cardsFor(r, rivalries, func(r storage.Rivalry) string { return r.OpponentID })
		rivals := make([]Rival, len(rivalries))
		for i, r := range rivalries {
			rivals[i] = Rival{Opponent: cards[r.OpponentID], Record: Record{Wins: r.Wins, Draws: r.Draws, Losses: r.Losses}}
		}
		return rivals, err
	})
}

func cardsFor[T any](r storage.Reader, rows []T, playerID func(T) string) (map[string]Card, error) {
	playerIDs := make([]string, len(rows))
	for i, row := range rows {
		playerIDs[i] = playerID(row)
	}
	return Cards(r, playerIDs...)
}

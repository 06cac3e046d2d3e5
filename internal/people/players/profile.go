package players

import (
	"context"
	"math"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
)

const maxSearchLength = 40

// Service reads what is public about participants.
type Service struct {
	*core.Core
}

// New returns the service.
func New(c *core.Core) *Service { return &Service{Core: c} }

// Record counts games.
type Record struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// Rating is a player's rating in a variant, with their rated games.
type Rating struct {
	Variant string `json:"variant" enum:"$variants"`
	Strength
	Deviation int `json:"deviation"`
	Record
}

// Profile is a participant's public page.
type Profile struct {
	Card
	Club          string    `json:"club,omitempty"`
	Category      string    `json:"category,omitempty"`
	OutsideRating int       `json:"outside_rating,omitempty"`
	Online        bool      `json:"online"`
	Suspended     bool      `json:"suspended"`
	Ratings       []Rating  `json:"ratings" doc:"One for each variant in which they have played a rated game."`
	CreatedAt     time.Time `json:"created_at"`
}

func ratingOf(r *storage.Rating) Rating {
	return Rating{
		Variant: r.Variant, Strength: StrengthOf(r), Deviation: int(math.Round(r.Deviation)),
		Record: Record{Wins: r.Wins, Draws: r.Draws, Losses: r.Losses},
	}
}

// Profile finds a participant by handle.
func (s *Service) Profile(ctx context.Context, handle string) (*Profile, error) {
	r := s.DB.Read(ctx)
	player, err := r.PlayerByHandle(handle)
	if err != nil {
		return nil, err
	}
	ratings, err := r.RatingsOf(player.ID)
	if err != nil {
		return nil, err
	}
	profile := &Profile{Card: CardOf(player), Suspended: player.Suspended, Ratings: []Rating{}, CreatedAt: player.CreatedAt.Time()}
	for i := range ratings {
		profile.Ratings = append(profile.Ratings, ratingOf(&ratings[i]))
	}
	records, err := r.People(player.ID)
	if err != nil {
		return nil, err
	}
	if record := records[player.ID]; record != nil {
		profile.Club, profile.Category, profile.OutsideRating = record.Club, record.Category, record.Rating
	}
	profile.Online, _, err = r.Whereabouts(player.ID)
	return profile, err
}

// Search lists the accounts whose usernames begin with prefix.
func (s *Service) Search(ctx context.Context, prefix string, page paging.Request) (paging.List[Card], error) {
	if err := fault.CheckLine("prefix", prefix, 0, maxSearchLength); err != nil {
		return paging.List[Card]{}, err
	}
	return listCards(page, func(c Card) string { return strings.ToLower(c.Username) },
		func(w paging.Window) ([]*storage.Player, error) { return s.DB.Read(ctx).AccountsByPrefix(prefix, w) })
}

// Online lists who is online.
func (s *Service) Online(ctx context.Context, page paging.Request) (paging.List[Card], error) {
	return listCards(page, func(c Card) string { return c.ID }, s.DB.Read(ctx).OnlinePlayers)
}

// CountOnline counts who is online.
func (s *Service) CountOnline(ctx context.Context) (int, error) { return s.DB.Read(ctx).CountOnline() }

func listCards(
	page paging.Request, key func(Card) string, find func(paging.Window) ([]*storage.Player, error),
) (paging.List[Card], error) {
	return paging.ByKey(page, key, func(w paging.Window) ([]Card, error) {
		found, err := find(w)
		cards := make([]Card, len(found))
		for i, player := range found {
			cards[i] = CardOf(player)
		}
		return cards, err
	})
}

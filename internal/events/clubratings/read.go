package clubratings

import (
	"cmp"
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/rating"
)

// ClubRating is a rating over the board, with the games behind it.
type ClubRating struct {
	Variant string `json:"variant"`
	players.Strength
	Wins     int       `json:"wins" doc:"Games, like draws and losses."`
	Draws    int       `json:"draws"`
	Losses   int       `json:"losses"`
	PlayedAt time.Time `json:"played_at"`
}

func viewOf(row storage.ClubRating) ClubRating {
	strength := players.StrengthOf(&storage.Rating{Rating: rating.Rating{Value: row.Value, Deviation: row.Deviation}})
	return ClubRating{row.Variant, strength, row.Wins, row.Draws, row.Losses, row.PlayedAt.Time()}
}

// ClubRatingLine is a line of a club's rating list.
type ClubRatingLine struct {
	Rank        int          `json:"rank"`
	Player      string       `json:"player"`
	Participant players.Card `json:"participant"`
	ClubRating
}

// ClubRatingList is a page of a club's rating list in one variant.
type ClubRatingList struct {
	paging.List[ClubRatingLine]
	Variants []string `json:"variants" doc:"Those in which the club has ratings, the most played first."`
	// Variant is that of this list, and ClubName the club's name.
	Variant, ClubName string `json:"-"`
}

// audienceOf gives the ratings from all of a club's events to those who may see them all.
func audienceOf(r storage.Reader, actor auth.Actor, clubID string) (storage.Audience, error) {
	role, err := r.Role(clubID, actor.PlayerID)
	if role.Belongs() || actor.Admin {
		return storage.ForMembers, err
	}
	return storage.ForEveryone, err
}

// List returns a page of a club's ratings from the highest down; without a variant, in the one most played.
func (s *Service) List(ctx context.Context, actor auth.Actor, clubID, variant string, page paging.Request) (list ClubRatingList, err error) {
	r := s.DB.Read(ctx)
	club, err := r.Club(clubID)
	usual := engine.DefaultVariant.String()
	if err = cmp.Or(err, fault.CheckChoice("variant", cmp.Or(variant, usual), engine.VariantNames()...)); err != nil {
		return list, err
	}
	like := storage.ClubRating{ClubID: clubID}
	if like.Audience, err = audienceOf(r, actor, clubID); err != nil {
		return list, err
	}
	if list.Variants, err = r.ClubRatingVariants(like); err != nil {
		return list, err
	}
	like.Variant = cmp.Or(variant, cmp.Or(list.Variants...), usual)
	list.Variant, list.ClubName = like.Variant, club.Name
	list.List, err = paging.ByOffset(page, func(offset, limit int) ([]ClubRatingLine, error) {
		rows, err := r.BestClubRatings(like, offset, limit)
		if err != nil {
			return nil, err
		}
		return linesOf(r, rows, offset)
	})
	return list, err
}

func linesOf(r storage.Reader, rows []storage.ClubRating, offset int) ([]ClubRatingLine, error) {
	playerIDs := make([]string, len(rows))
	for i, row := range rows {
		playerIDs[i] = row.PlayerID
	}
	cards, err := players.Cards(r, playerIDs...)
	lines := make([]ClubRatingLine, len(rows))
	for i, row := range rows {
		lines[i] = ClubRatingLine{offset + i + 1, cards[row.PlayerID].Username, cards[row.PlayerID], viewOf(row)}
	}
	return lines, err
}

// PlayerClubRating is one of a person's club ratings.
type PlayerClubRating struct {
	ClubID   string `json:"club_id"`
	ClubName string `json:"club_name"`
	ClubRating
	History []ClubRatingStep `json:"history" doc:"The rating after each of the last 100 days of a tournament, oldest first."`
}

// ClubRatingStep is a point of a rating's graph.
type ClubRatingStep struct {
	TournamentID string    `json:"tournament_id"`
	At           time.Time `json:"at"`
	Rating       int       `json:"rating"`
}

// Of returns the ratings that the participant with a handle has, in every club and variant.
func (s *Service) Of(ctx context.Context, actor auth.Actor, handle string) (views []PlayerClubRating, err error) {
	r := s.DB.Read(ctx)
	player, err := r.PlayerByHandle(handle)
	if err != nil || player.Kind == storage.Deleted {
		return nil, err
	}
	rows, err := r.ClubRatings(storage.ClubRating{PlayerID: player.ID})
	for _, row := range rows {
		audience, err := audienceOf(r, actor, row.ClubID)
		if err != nil {
			return nil, err
		}
		if audience != row.Audience {
			continue
		}
		club, err := r.Club(row.ClubID)
		if err != nil {
			return nil, err
		}
		view := PlayerClubRating{ClubID: club.ID, ClubName: club.Name, ClubRating: viewOf(row)}
		for _, step := range row.History {
			view.History = append(view.History, ClubRatingStep{step.TournamentID, step.At.Time(), step.Rating})
		}
		views = append(views, view)
	}
	return views, err
}

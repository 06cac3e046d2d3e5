package state

import (
	"math"

	"github.com/damiera/damiera/internal/storage"
)

// ClubSeedings returns, by id, the club ratings that seed some entrants, if the plan asks for them.
// An entry shows its rating, so only a private event uses those that come from private events.
func (s *State) ClubSeedings(r storage.Reader, playerIDs ...string) (map[string]int, error) {
	if !s.Plan.SeedByClubRating || s.Row.ClubID == "" {
		return nil, nil
	}
	like := storage.ClubRating{ClubID: s.Row.ClubID, Audience: storage.ForEveryone, Variant: s.Rules.Variant.String()}
	if s.Row.Visibility == storage.Private {
		like.Audience = storage.ForMembers
	}
	rows, err := r.ClubRatingsAmong(like, playerIDs)
	ratings := make(map[string]int, len(rows))
	for _, row := range rows {
		ratings[row.PlayerID] = int(math.Round(row.Value))
	}
	return ratings, err
}

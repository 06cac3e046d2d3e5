package events

import (
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
)

// MaxBestOfClub is the most players of a club whose points can be added.
const MaxBestOfClub = 50

// ClubStanding is a line of an individual event's ranking of clubs.
type ClubStanding struct {
	Rank    int          `json:"rank" doc:"Level clubs go by the points of their best player, then of the next. Shared if those are equal too."`
	Club    string       `json:"club"`
	Points  float64      `json:"points" doc:"The sum of those counted."`
	Players int          `json:"players" doc:"How many play for it, counted or not."`
	Counted []ClubScorer `json:"counted" doc:"Its best players, best first."`
}

// ClubScorer is a player whose points count for their club.
type ClubScorer struct {
	Player      string       `json:"player"`
	Participant players.Card `json:"participant"`
	Rank        int          `json:"rank" doc:"In the event's own standings."`
	Points      float64      `json:"points"`
}

// BestOfClub is how many players of each club count in the ranking of clubs, or 0 if there is none.
func (p Plan) BestOfClub() int {
	if p.ClubRanking == nil {
		return 0
	}
	return *p.ClubRanking
}

func (p Plan) checkClubRanking() error {
	if p.BestOfClub() > 0 && p.Format.Traits().Bracket {
		return fault.Invalid("club_ranking", "club_ranking_format")
	}
	return fault.CheckRange("club_ranking", p.BestOfClub(), 0, MaxBestOfClub)
}

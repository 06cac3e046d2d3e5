package reading

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/team"
)

// ClubStandings ranks the entrants' clubs by their best players. It is empty unless the plan asks for it.
func (snap *Snapshot) ClubStandings() []events.ClubStanding {
	best := snap.Plan.BestOfClub()
	if best == 0 {
		return nil
	}
	rows := slices.DeleteFunc(slices.Clone(snap.Ranking()), func(row tournament.Standing) bool {
		return row.Entrant.Disqualified || row.Entrant.Exit == tournament.ExitStruck
	})
	slices.SortStableFunc(rows, func(a, b tournament.Standing) int { return cmp.Compare(b.Points, a.Points) })
	scorers, spelled := make([]team.Scorer, len(rows)), map[string]string{}
	for i, row := range rows {
		scorers[i] = team.Scorer{Club: words.Key(snap.Entry(row.Entrant.ID).Club), Points: row.Points}
	}
	for _, club := range snap.Clubs() {
		spelled[words.Key(club)] = club
	}
	var views []events.ClubStanding
	for _, line := range team.RankClubs(scorers, best) {
		view := events.ClubStanding{Rank: line.Rank, Club: spelled[line.Club], Points: line.Points, Players: line.Players}
		for _, at := range line.Counted {
			card := *snap.Cards[rows[at].Entrant.ID]
			view.Counted = append(view.Counted, events.ClubScorer{Player: card.Username, Participant: card, Rank: rows[at].Rank, Points: rows[at].Points})
		}
		views = append(views, view)
	}
	return views
}

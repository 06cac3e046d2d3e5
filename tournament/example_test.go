package tournament_test

import (
	"fmt"

	"github.com/damiera/damiera/tournament"
)

func Example() {
	settings, _ := tournament.Settings{Format: tournament.SingleElimination}.Normalise()
	entrants, _ := tournament.Draw(settings, tournament.ByRating, []tournament.Entrant{
		{ID: "a", Rating: 1800}, {ID: "b", Rating: 1700}, {ID: "c", Rating: 1600},
	})
	event := tournament.Event{Settings: settings, Entrants: entrants}
	for {
		step, _ := event.Next()
		if event = event.Apply(step); step.Finished {
			break
		}
		for _, match := range step.Due {
			if match.Open() {
				fmt.Println("round", match.Round, match.First, "against", match.Second)
				event, _ = event.WithResult(match.Slot, tournament.Result{Outcome: tournament.SecondWins, SecondGames: 1})
			}
		}
	}
	fmt.Println("champion:", event.Standings()[0].Entrant.ID)
	// Output:
	// round 1 b against c
	// round 2 a against c
	// champion: c
}

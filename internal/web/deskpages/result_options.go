package deskpages

import (
	"fmt"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

// unchosen puts an empty choice before the others.
func unchosen(v *ui.Visit, choices []ui.Option) []ui.Option {
	return append([]ui.Option{{Label: v.T("desk.choose")}}, choices...)
}

// gameOptions are the ways in which one game of a match can end.
func gameOptions(v *ui.Visit, p events.Pairing) []ui.Option {
	return []ui.Option{
		{Value: "first", Label: v.T("desk.wins", "Name", p.First.Name)},
		{Value: "second", Label: v.T("desk.wins", "Name", p.Second.Name)},
		{Value: "draw", Label: v.T("desk.draw")},
	}
}

// resultOptions are the ways in which the whole match can, each with its score if those are few.
func resultOptions(v *ui.Visit, p events.Pairing, scoring desk.Scoring, mayClear bool) (choices []ui.Option) {
	offer := func(value string, r tournament.Result) {
		choices = append(choices, ui.Option{Value: value, Label: eventpages.ResultText(v, withResult(p, r))})
	}
	if scoring.OneGame || scoring.Results == nil {
		for _, outcome := range []tournament.Outcome{tournament.FirstWins, tournament.SecondWins, tournament.Drawn} {
			if outcome != tournament.Drawn || !needsWinner(p) {
				offer(string(outcome), tournament.Result{Outcome: outcome})
			}
		}
	} else {
		for _, result := range scoring.Results {
			offer(resultValue(result), result)
		}
	}
	offer("first_forfeit", tournament.Result{Outcome: tournament.FirstWins, Forfeit: true})
	offer("second_forfeit", tournament.Result{Outcome: tournament.SecondWins, Forfeit: true})
	offer(string(tournament.BothLose), tournament.Result{Outcome: tournament.BothLose})
	if mayClear {
		offer(string(events.NotPlayed), tournament.Result{})
	}
	return choices
}

// needsWinner is false for a board of an encounter, which may be drawn even in a bracket.
func needsWinner(p events.Pairing) bool { return p.Stage.NeedsWinner() && !scoresForTeam(p) }

func scoresForTeam(p events.Pairing) bool { return p.TeamBoard > 0 && !p.Decider }

// resultValue is an outcome with its score, as ReadResult reads it.
func resultValue(r tournament.Result) string {
	return fmt.Sprintf("%s %d %d %d", r.Outcome, r.FirstGames, r.SecondGames, r.DrawnGames)
}

func withResult(p events.Pairing, r tournament.Result) events.Pairing {
	p.Outcome, p.Forfeit = r.Outcome, r.Forfeit
	p.FirstGames, p.SecondGames, p.DrawnGames = r.FirstGames, r.SecondGames, r.DrawnGames
	return p
}

package web

import (
	"fmt"
	"html/template"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/tournament"
)

func init() {
	addFuncs(func(v *visit) template.FuncMap {
		return template.FuncMap{
			"resultOptions": v.resultOptions, "scoreOptions": v.scoreOptions, "gameOptions": v.gameOptions, "resultText": v.resultText,
			"unchosen": func(choices []option) []option { return append([]option{{"", v.t("desk.choose")}}, choices...) },
		}
	})
}

// gameOptions are the ways in which one game of a match can end.
func (v *visit) gameOptions(p events.Pairing) []option {
	return []option{
		{"first", v.t("desk.wins", "Name", p.First.Name)},
		{"second", v.t("desk.wins", "Name", p.Second.Name)},
		{"draw", v.t("desk.draw")},
	}
}

// resultOptions are the ways in which the whole match can, each with its score if those are few.
func (v *visit) resultOptions(p events.Pairing, scoring events.Scoring, mayClear bool) (choices []option) {
	offer := func(value string, r tournament.Result) {
		choices = append(choices, option{value, v.resultText(withResult(p, r))})
	}
	if scoring.OneGame || scoring.Results == nil {
		for _, outcome := range []tournament.Outcome{tournament.FirstWins, tournament.SecondWins, tournament.Drawn} {
			if outcome != tournament.Drawn || !p.Stage.NeedsWinner() {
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

// scoreOptions are a match's few results, as they are written between two names.
func (v *visit) scoreOptions(scoring events.Scoring) []option {
	choices := make([]option, len(scoring.Results))
	for i, result := range scoring.Results {
		choices[i] = option{resultValue(result), v.gamesText(result.FirstGames, result.SecondGames, result.DrawnGames)}
	}
	return choices
}

// resultValue is an outcome with its score, as form.result reads it.
func resultValue(r tournament.Result) string {
	return fmt.Sprintf("%s %d %d %d", r.Outcome, r.FirstGames, r.SecondGames, r.DrawnGames)
}

func withResult(p events.Pairing, r tournament.Result) events.Pairing {
	p.Outcome, p.Forfeit = r.Outcome, r.Forfeit
	p.FirstGames, p.SecondGames, p.DrawnGames = r.FirstGames, r.SecondGames, r.DrawnGames
	return p
}

// resultText is a result in words, with its games unless one game is all there is to it.
func (v *visit) resultText(p events.Pairing) string {
	wins, games := "desk.wins", p.FirstGames+p.SecondGames+p.DrawnGames
	if p.Forfeit {
		wins = "desk.wins_by_forfeit"
	}
	var text string
	switch p.Outcome {
	case tournament.FirstWins:
		text = v.t(wins, "Name", p.First.Name)
	case tournament.SecondWins:
		text = v.t(wins, "Name", p.Second.Name)
	case tournament.Drawn:
		text = v.t("desk.drawn_match")
	case tournament.BothLose:
		text = v.t("desk.both_forfeit")
	default:
		return v.t("desk.not_played")
	}
	if games == 0 || games == 1 && !p.Forfeit {
		return text
	}
	return v.t("desk.with_games", "Result", text, "Games", v.gamesText(p.FirstGames, p.SecondGames, p.DrawnGames))
}

// gamesText is "2–1, 1 game drawn".
func (v *visit) gamesText(first, second, drawn int) string {
	text := fmt.Sprintf("%d–%d", first, second)
	if drawn > 0 {
		text += ", " + v.t("event.draws", "Count", drawn)
	}
	return text
}

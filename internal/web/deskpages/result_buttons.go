package deskpages

import (
	"fmt"
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/boardreports"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

// scoreKeys go to a board's scores from left to right. Digits are for the number of the board.
const scoreKeys = "ASDFGHJKLZXC"

// resultButton records a result in one press.
type resultButton struct {
	Value, Key string
	// Score is on its face, with Games below if that does not tell all. Meaning is in words.
	Score, Games, Meaning string
	// Reported says that the players have sent this result.
	Reported bool
}

// resultButtons are a board's possible scores, or none if they are too many.
func resultButtons(v *ui.Visit, page deskPage, p events.Pairing) (buttons []resultButton) {
	scoring, reported := page.ScoringOf(p), page.reported[p.MatchID]
	if scoring.OneGame {
		for i, outcome := range []tournament.Outcome{tournament.FirstWins, tournament.Drawn, tournament.SecondWins} {
			if outcome != tournament.Drawn || !p.Stage.NeedsWinner() {
				buttons = append(buttons, resultButton{
					Value: string(outcome), Key: scoreKeys[i : i+1], Score: []string{"1–0", "½–½", "0–1"}[i],
					Meaning:  eventpages.ResultText(v, withResult(p, tournament.Result{Outcome: outcome})),
					Reported: slices.ContainsFunc(reported, func(r boardreports.ReportedResult) bool { return r.Outcome == outcome }),
				})
			}
		}
		return buttons
	}
	for i, r := range scoring.Results {
		button := resultButton{
			Value: resultValue(r), Key: scoreKeys[i : i+1], Score: fmt.Sprintf("%d–%d", r.FirstGames, r.SecondGames),
			Games: strings.Repeat("½", r.DrawnGames), Meaning: eventpages.ResultText(v, withResult(p, r)),
			Reported: slices.ContainsFunc(reported, func(sent boardreports.ReportedResult) bool { return playedResult(sent) == r }),
		}
		if page.Settings.CountedGames > 0 && !p.Stage.NeedsWinner() {
			if r.FirstGames+r.SecondGames > 0 {
				button.Games = strings.TrimSpace(button.Score + " " + button.Games)
			}
			button.Score = pointsText(v, page.Settings.Points, r)
		}
		buttons = append(buttons, button)
	}
	return buttons
}

// pointsText is "3–1" for a win and a draw where each game scores.
func pointsText(v *ui.Visit, points tournament.Points, r tournament.Result) string {
	of := func(won, lost int) string {
		return v.Decimal(float64(won)*points.Win + float64(r.DrawnGames)*points.Draw + float64(lost)*points.Loss)
	}
	return of(r.FirstGames, r.SecondGames) + "–" + of(r.SecondGames, r.FirstGames)
}

func forfeitButtons(v *ui.Visit, p events.Pairing) []resultButton {
	meaning := func(outcome tournament.Outcome) string {
		return eventpages.ResultText(v, withResult(p, tournament.Result{Outcome: outcome, Forfeit: true}))
	}
	return []resultButton{
		{Value: "first_forfeit", Key: "Q", Meaning: meaning(tournament.FirstWins)},
		{Value: string(tournament.BothLose), Key: "W", Meaning: meaning(tournament.BothLose)},
		{Value: "second_forfeit", Key: "E", Meaning: meaning(tournament.SecondWins)},
	}
}

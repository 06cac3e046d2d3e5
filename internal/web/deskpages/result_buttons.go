package deskpages

import (
	"fmt"
	"html"
	"html/template"
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/boardreports"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/team"
)

// scoreKeys go to a board's scores from left to right. Digits are for the number of the board.
const scoreKeys = "ASDFGHJKLZXC"

var oneGameResults = []tournament.Result{
	{Outcome: tournament.FirstWins, FirstGames: 1}, {Outcome: tournament.Drawn, DrawnGames: 1}, {Outcome: tournament.SecondWins, SecondGames: 1},
}

// resultButton records a result in one press.
type resultButton struct {
	Value, Key string
	// Score is on its face, with Games below if that does not tell all. Meaning is in words.
	Score, Games, Meaning string
	// Reported says that the players have sent this result.
	Reported bool
}

// resultButtons writes the buttons of a board. A desk has 600, and a template takes several times as long over each.
func resultButtons(v *ui.Visit, page deskPage, p events.Pairing, turned bool) template.HTML {
	const markup = `<button class="%s" name="outcome" value="%s" data-key="%s" title="%s" aria-label="%s">%s</button> `
	var out strings.Builder
	for _, b := range possibleResults(v, page, p, turned) {
		class, face, label := "button small", html.EscapeString(b.Score), strings.TrimSpace(b.Score+" "+b.Games)+": "+b.Meaning
		if b.Games != "" {
			face += " <small>" + html.EscapeString(b.Games) + "</small>"
		}
		if b.Reported {
			class, label = class+" reported", label+". "+v.T("report.by_players")
		}
		fmt.Fprintf(&out, markup, class, html.EscapeString(b.Value), b.Key, html.EscapeString(b.Meaning), html.EscapeString(label), face)
	}
	return template.HTML(out.String())
}

// possibleResults are a board's scores, or none if they are too many. A turned board has its sides exchanged.
func possibleResults(v *ui.Visit, page deskPage, p events.Pairing, turned bool) (buttons []resultButton) {
	scoring := page.ScoringOf(p)
	reported := func(r tournament.Result) bool {
		if turned {
			r = team.Swapped(r)
		}
		return slices.ContainsFunc(page.reported[p.MatchID], func(sent boardreports.ReportedResult) bool {
			return playedResult(sent) == r || scoring.OneGame && sent.Outcome == r.Outcome
		})
	}
	if scoring.OneGame {
		for i, r := range oneGameResults {
			button := resultButton{
				Value: string(r.Outcome), Key: scoreKeys[i : i+1], Score: eventpages.GameScore(p, r.Outcome),
				Meaning: eventpages.ResultText(v, withResult(p, r)), Reported: reported(r),
			}
			if scoresForTeam(p) {
				button.Score = eventpages.BoardScore(v, page.EventPage, r)
			}
			if r.Outcome != tournament.Drawn || !needsWinner(p) {
				buttons = append(buttons, button)
			}
		}
		return buttons
	}
	for i, r := range scoring.Results {
		button := resultButton{
			Value: resultValue(r), Key: scoreKeys[i : i+1], Score: fmt.Sprintf("%d–%d", r.FirstGames, r.SecondGames),
			Games: strings.Repeat("½", r.DrawnGames), Meaning: eventpages.ResultText(v, withResult(p, r)), Reported: reported(r),
		}
		switch {
		case scoresForTeam(p):
			button.showPoints(eventpages.BoardScore(v, page.EventPage, r), r)
		case page.Settings.CountedGames > 0 && !needsWinner(p):
			button.showPoints(pointsText(v, page.Settings.Points, r), r)
		}
		buttons = append(buttons, button)
	}
	return buttons
}

// showPoints puts them on the button's face, above the games.
func (b *resultButton) showPoints(points string, r tournament.Result) {
	if r.FirstGames+r.SecondGames > 0 {
		b.Games = strings.TrimSpace(b.Score + " " + b.Games)
	}
	b.Score = points
}

// pointsText is "3–1" for a win and a draw where each game scores.
func pointsText(v *ui.Visit, points tournament.Points, r tournament.Result) string {
	of := func(won, lost int) string {
		return v.Decimal(float64(won)*points.Win + float64(r.DrawnGames)*points.Draw + float64(lost)*points.Loss)
	}
	return of(r.FirstGames, r.SecondGames) + "–" + of(r.SecondGames, r.FirstGames)
}

func forfeitButtons(v *ui.Visit, p events.Pairing) template.HTML {
	button := func(value, key string, outcome tournament.Outcome) string {
		meaning := eventpages.ResultText(v, withResult(p, tournament.Result{Outcome: outcome, Forfeit: true}))
		return `<button name="outcome" value="` + value + `" data-key="` + key + `">` + html.EscapeString(meaning) + "</button>"
	}
	return template.HTML(button("first_forfeit", "Q", tournament.FirstWins) + button(string(tournament.BothLose), "W", tournament.BothLose) +
		button("second_forfeit", "E", tournament.SecondWins))
}

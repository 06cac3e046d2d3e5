package web

import (
	"fmt"
	"html/template"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/tournament"
)

// A score between two names counts games won, and its draws follow in words.
// Points are never written as a score.

func init() {
	addFuncs(func(v *visit) template.FuncMap {
		return template.FuncMap{
			"pairingScore": pairingScore, "scoreWithDraws": v.scoreWithDraws, "drawsText": v.drawsText, "encounterScore": v.encounterScore,
		}
	})
}

// oneDrawnGame is written as on a wall chart.
const oneDrawnGame = "½–½"

// pairingScore is the games that each side has won. A result typed without its
// games is given as one game, unless the match may have had more.
func pairingScore(p events.Pairing) string {
	games := p.FirstGames + p.SecondGames + p.DrawnGames
	switch {
	case p.Forfeit || p.Outcome == tournament.BothLose:
		return byOutcome(p.Outcome, "+ : −", "− : +", "− : −")
	case games == 1 && p.Outcome == tournament.Drawn:
		return oneDrawnGame
	case games > 0:
		return fmt.Sprintf("%d–%d", p.FirstGames, p.SecondGames)
	case p.Outcome == "":
		return "–"
	case p.SeveralGames:
		return byOutcome(p.Outcome, "✓ : ·", "· : ✓", "=")
	}
	return byOutcome(p.Outcome, "1–0", "0–1", oneDrawnGame)
}

func byOutcome(outcome tournament.Outcome, first, second, neither string) string {
	switch outcome {
	case tournament.FirstWins:
		return first
	case tournament.SecondWins:
		return second
	}
	return neither
}

// drawsText counts the drawn games that pairingScore does not show.
func (v *visit) drawsText(p events.Pairing) string {
	if p.DrawnGames == 0 || pairingScore(p) == oneDrawnGame {
		return ""
	}
	return v.t("event.draws", "Count", p.DrawnGames)
}

// scoreWithDraws is "1–0, 1 game drawn".
func (v *visit) scoreWithDraws(p events.Pairing) string {
	if draws := v.drawsText(p); draws != "" {
		return pairingScore(p) + ", " + draws
	}
	return pairingScore(p)
}

// encounterScore labels the games behind a cell of points, from the side of one entrant.
func (v *visit) encounterScore(e events.Encounter) string {
	switch {
	case e.Forfeit:
		return v.t("event.forfeit")
	case e.GamesWon+e.GamesLost+e.GamesDrawn == 0:
		return ""
	}
	games := events.Pairing{FirstGames: e.GamesWon, SecondGames: e.GamesLost, DrawnGames: e.GamesDrawn}
	return v.t("event.games_won", "Score", v.scoreWithDraws(games))
}

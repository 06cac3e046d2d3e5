package eventpages

import (
	"fmt"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

// A score between two names counts games won, and its draws follow in words.
// Points are never written as a score, but for a single game whose variant has that custom.

// oneDrawnGame is written as on a wall chart.
const oneDrawnGame = "½–½"

// pairingScore is the games that each side has won. A result typed without its
// games is given as one game, unless the match may have had more.
func pairingScore(p events.Pairing) string {
	games := p.FirstGames + p.SecondGames + p.DrawnGames
	switch {
	case p.Forfeit || p.Outcome == tournament.BothLose:
		return byOutcome(p.Outcome, "+ : −", "− : +", "− : −")
	case games == 1 && (p.Outcome == tournament.Drawn || p.Outcome != "" && p.TwoPointGame):
		return GameScore(p, p.Outcome)
	case games > 0:
		return fmt.Sprintf("%d–%d", p.FirstGames, p.SecondGames)
	case p.Outcome == "":
		return "–"
	case p.SeveralGames:
		return byOutcome(p.Outcome, "✓ : ·", "· : ✓", "=")
	}
	return GameScore(p, p.Outcome)
}

// GameScore writes an outcome of a pairing's only game.
func GameScore(p events.Pairing, outcome tournament.Outcome) string {
	if p.TwoPointGame {
		return byOutcome(outcome, "2–0", "0–2", "1–1")
	}
	return byOutcome(outcome, "1–0", "0–1", oneDrawnGame)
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
func drawsText(v *ui.Visit, p events.Pairing) string {
	if p.DrawnGames == 0 || p.TwoPointGame || pairingScore(p) == oneDrawnGame {
		return ""
	}
	return v.T("event.draws", "Count", p.DrawnGames)
}

// scoreWithDraws is "1–0, 1 game drawn".
func scoreWithDraws(v *ui.Visit, p events.Pairing) string {
	if draws := drawsText(v, p); draws != "" {
		return pairingScore(p) + ", " + draws
	}
	return pairingScore(p)
}

// encounterScore labels the games behind a cell of points, from the side of one entrant.
func encounterScore(v *ui.Visit, e events.Encounter) string {
	switch {
	case e.Forfeit:
		return v.T("event.forfeit")
	case e.GamesWon+e.GamesLost+e.GamesDrawn == 0 || e.BoardPoints != nil:
		return ""
	}
	games := events.Pairing{FirstGames: e.GamesWon, SecondGames: e.GamesLost, DrawnGames: e.GamesDrawn}
	return v.T("event.games_won", "Score", scoreWithDraws(v, games))
}

// ResultText is a result in words, with its games unless one game is all there is to it.
func ResultText(v *ui.Visit, p events.Pairing) string {
	wins, games := "desk.wins", p.FirstGames+p.SecondGames+p.DrawnGames
	if p.Forfeit {
		wins = "desk.wins_by_forfeit"
	}
	var text string
	switch p.Outcome {
	case tournament.FirstWins:
		text = v.T(wins, "Name", p.First.Name)
	case tournament.SecondWins:
		text = v.T(wins, "Name", p.Second.Name)
	case tournament.Drawn:
		text = v.T("desk.drawn_match")
	case tournament.BothLose:
		text = v.T("desk.both_forfeit")
	default:
		return v.T("desk.not_played")
	}
	if games == 0 || games == 1 && !p.Forfeit || p.BoardPoints != nil {
		return text
	}
	return v.T("desk.with_games", "Result", text, "Games", GamesText(v, p.FirstGames, p.SecondGames, p.DrawnGames))
}

// GamesText is "2–1, 1 game drawn".
func GamesText(v *ui.Visit, first, second, drawn int) string {
	text := fmt.Sprintf("%d–%d", first, second)
	if drawn > 0 {
		text += ", " + v.T("event.draws", "Count", drawn)
	}
	return text
}

package computer

import (
	"math"

	"github.com/damiera/damiera/engine"
	brain "github.com/damiera/damiera/engine/computer"
)

// shownLine is the plies of a line that are worth reading; its end is guesswork.
const shownLine = 10

// Judgement is what the computer makes of a position.
type Judgement struct {
	FEN      string   `json:"fen"`
	Score    float64  `json:"score" doc:"White's advantage, from -20 to 20; 1 is about a man."`
	Expected float64  `json:"expected" doc:"White's expected result, from 0 (a loss) to 1 (a win)."`
	Winner   *string  `json:"winner" enum:"white,black" doc:"The side that can force a win, if one is seen."`
	WinIn    int      `json:"win_in" doc:"With a winner, the most plies that the win takes."`
	Line     []string `json:"line" doc:"The best play for both sides; empty when the game is over."`
	Depth    int      `json:"depth" doc:"Plies searched."`
}

func judgementOf(position engine.Position, thought brain.Thought) Judgement {
	j := Judgement{
		FEN: position.FEN(), Score: thought.Score.Men(), Depth: thought.Depth, Line: []string{},
		Expected: math.Round(1000*thought.Score.Expected(engine.White)) / 1000,
	}
	if winner, plies, forced := thought.Score.Forced(); forced {
		j.Winner, j.WinIn = new(winner.String()), plies
	}
	for _, m := range thought.Line[:min(len(thought.Line), shownLine)] {
		j.Line = append(j.Line, m.String())
	}
	return j
}

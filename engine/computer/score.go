package computer

import (
	"math"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/internal/network"
	"github.com/damiera/damiera/engine/internal/search"
)

// Score is the worth of a position to White. The zero value is level.
type Score struct {
	points int
}

func scoreFor(turn engine.Color, points int) Score {
	if turn == engine.Black {
		points = -points
	}
	return Score{points}
}

// Men returns White's advantage, where 1 is about an extra man. It stays
// between -20 and 20, which a known result reaches.
func (s Score) Men() float64 {
	return min(max(math.Round(100*float64(s.points)/network.Man)/100, -20), 20)
}

// Expected returns the result that a side can expect: 1 for a win, a half for a
// draw and 0 for a loss.
func (s Score) Expected(side engine.Color) float64 {
	return 1 / (1 + math.Exp(-float64(scoreFor(side, s.points).points)/network.Logit))
}

// Forced reports whether a side can force a win, and in at most how many plies.
func (s Score) Forced() (winner engine.Color, plies int, ok bool) {
	switch {
	case s.points >= search.Forced:
		return engine.White, search.Win - s.points, true
	case s.points <= -search.Forced:
		return engine.Black, search.Win + s.points, true
	}
	return engine.White, 0, false
}

// finalScore is the score of a game that has ended.
func finalScore(outcome engine.Outcome) Score {
	if winner, won := outcome.Winner(); won {
		return scoreFor(winner, search.Win)
	}
	return Score{}
}

// earlier returns the same score as seen from one ply before.
func (s Score) earlier() Score {
	if winner, plies, ok := s.Forced(); ok {
		return scoreFor(winner, max(search.Win-plies-1, search.Forced))
	}
	return s
}

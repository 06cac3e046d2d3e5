package match

import (
	"math"

	"github.com/damiera/damiera/engine"
)

// A game is adjudicated only on what both programs report, in men.
const (
	// It is won when both have seen this advantage for decidedReplies running.
	decidedMen     = 1.2
	decidedReplies = 6
	// It is drawn when both have seen it this level for levelReplies running,
	// after levelFromPly,
	levelMen     = 0.1
	levelReplies = 10
	levelFromPly = 40
	// or when only kings have moved for shufflingPlies and neither sees shufflingMen.
	shufflingMen   = 0.7
	shufflingPlies = 20
)

type adjudicator struct {
	// latest is each player's last score, from the first player's side.
	latest [2]float64
	// These count the latest replies, or plies, of each kind.
	ahead, behind, level, shuffling int
}

func extend(run *int, goesOn bool) {
	if *run++; !goesOn {
		*run = 0
	}
}

func (a *adjudicator) hear(side int, men float64) {
	if side == 1 {
		men = -men
	}
	a.latest[side] = men
	extend(&a.ahead, men >= decidedMen)
	extend(&a.behind, men <= -decidedMen)
	extend(&a.level, math.Abs(men) <= levelMen)
}

// see notes a move, and returns the first player's half-points and a reason if
// the game is settled.
func (a *adjudicator) see(before engine.Position, m engine.Move, ply int) (points int, reason string) {
	extend(&a.shuffling, !m.IsCapture() && before.At(m.From()).IsKing())
	agreed := a.latest[0]*a.latest[1] > 0
	switch {
	case a.ahead >= decidedReplies && agreed:
		return 2, "adjudicated_win"
	case a.behind >= decidedReplies && agreed:
		return 0, "adjudicated_win"
	case a.level >= levelReplies && ply >= levelFromPly:
		return 1, "adjudicated_level"
	case a.shuffling >= shufflingPlies && max(math.Abs(a.latest[0]), math.Abs(a.latest[1])) < shufflingMen:
		return 1, "adjudicated_shuffling"
	}
	return 0, ""
}

package puzzles

import "github.com/damiera/damiera/engine"

// material is a position's pieces, and one side's lead in them.
type material struct {
	pieces int
	// count is the lead in pieces, and worth the same with a king as two men.
	count, worth int
}

func materialOf(position engine.Position, side engine.Color) (m material) {
	for s := engine.Square(1); position.Variant().HasSquare(s); s++ {
		piece := position.At(s)
		if piece == engine.NoPiece {
			continue
		}
		sign := -1
		if piece.Color() == side {
			sign = 1
		}
		m.pieces, m.count, m.worth = m.pieces+1, m.count+sign, m.worth+sign
		if piece.IsKing() {
			m.worth += sign
		}
	}
	return m
}

// ahead is a lead by either way of counting, so that nobody can dispute it.
func (m material) ahead() bool { return m.count > 0 && m.worth > 0 }

func over(position engine.Position) bool { return len(position.LegalMoves()) == 0 }

func mustCapture(position engine.Position) bool {
	moves := position.LegalMoves()
	return len(moves) > 0 && moves[0].IsCapture()
}

// keepsLead reports whether a side is ahead in material, and has a way to stay
// so through whatever captures are pending.
func keepsLead(position engine.Position, side engine.Color) bool {
	if !materialOf(position, side).ahead() {
		return false
	}
	if !mustCapture(position) {
		return true
	}
	chooses := position.Turn() == side
	for _, m := range position.LegalMoves() {
		if keepsLead(position.Play(m), side) == chooses {
			return chooses
		}
	}
	return !chooses
}

// solved reports whether the position after a move of the solver's ends a puzzle.
// What would follow, forced or not, has nothing left to teach.
func solved(position engine.Position) bool {
	return over(position) || keepsLead(position, position.Turn().Opponent())
}

package bitboard

import "math/bits"

// AppendMoves appends every legal move.
func (b Board) AppendMoves(moves []Move) []Move {
	if b.Own&b.Kings != 0 {
		if jumpers := b.Jumpers(); jumpers != 0 {
			return b.AppendCaptures(moves, jumpers)
		}
		return b.AppendSteps(moves)
	}
	// Men alone move one way, which halves the work.
	empty := b.Empty()
	jumpers, up := reach(b.menPrey(), empty)
	steps, table := stepsDown(b.Own, empty), &stepTable[0]
	if b.Mode&BlackToMove == 0 {
		jumpers, steps, table = up, stepsUp(b.Own, empty), &stepTable[1]
	}
	if jumpers &= b.Own; jumpers != 0 {
		return b.AppendCaptures(moves, jumpers)
	}
	return appendSteps(moves, steps, table)
}

// movers returns the pieces that may move down the board, and up it.
func (b Board) movers() (down, up uint64) {
	black := -uint64(b.Mode & BlackToMove)
	return b.Own & (b.Kings | black), b.Own & (b.Kings | ^black)
}

// AppendSteps appends the moves that capture nothing, which are legal only
// when there are no Jumpers.
func (b Board) AppendSteps(moves []Move) []Move {
	down, up := b.movers()
	empty := b.Empty()
	moves = appendSteps(moves, stepsDown(down, empty), &stepTable[0])
	return appendSteps(moves, stepsUp(up, empty), &stepTable[1])
}

// stepsDown and stepsUp return a bit for each step: that of the lower of its two
// squares, plus 32 for a shift of 5. One loop, or one count, then serves both
// diagonals.
func stepsDown(pieces, empty uint64) uint64 { return pieces&(empty>>4) | pieces&(empty>>5)<<32 }
func stepsUp(pieces, empty uint64) uint64   { return pieces>>4&empty | pieces>>5&empty<<32 }

// stepTable holds the move for each bit of stepsDown, then of stepsUp.
var stepTable = func() (table [2][64]Move) {
	for i := range 64 {
		low := i % 32
		high := low + 4 + i/32
		table[0][i], table[1][i] = step(low, high), step(high, low)
	}
	return table
}()

func appendSteps(moves []Move, steps uint64, table *[64]Move) []Move {
	for ; steps != 0; steps &= steps - 1 {
		moves = append(moves, table[bits.TrailingZeros64(steps)&63])
	}
	return moves
}

// Jumpers returns the pieces that can capture, before any priority is applied.
func (b Board) Jumpers() uint64 {
	empty := b.Empty()
	down, up := reach(b.menPrey(), empty)
	if b.Mode&BlackToMove == 0 {
		down = up
	}
	jumpers := b.Own & down
	if kings := b.Own & b.Kings; kings != 0 {
		down, up = reach(b.Opp, empty)
		jumpers |= kings & (down | up)
	}
	return jumpers
}

// reach returns the squares from which some prey can be jumped, by direction.
func reach(prey, empty uint64) (down, up uint64) {
	return (empty>>4&prey)>>4 | (empty>>5&prey)>>5, (empty<<4&prey)<<4 | (empty<<5&prey)<<5
}

// menPrey returns the pieces that a man may capture.
func (b Board) menPrey() uint64 {
	if b.Mode&English != 0 {
		return b.englishMenPrey()
	}
	return b.italianMenPrey()
}

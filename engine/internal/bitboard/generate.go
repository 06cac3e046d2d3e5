package bitboard

import "math/bits"

// AppendMoves appends every legal move.
func (b Board) AppendMoves(moves []Move) []Move {
	if jumpers := b.Jumpers(); jumpers != 0 {
		return b.AppendCaptures(moves, jumpers)
	}
	return b.AppendSteps(moves)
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
	moves = appendSteps(moves, down&(empty>>4), 4)
	moves = appendSteps(moves, down&(empty>>5), 5)
	moves = appendSteps(moves, up&(empty<<4), -4)
	return appendSteps(moves, up&(empty<<5), -5)
}

func appendSteps(moves []Move, pieces uint64, offset int) []Move {
	for ; pieces != 0; pieces &= pieces - 1 {
		from := bits.TrailingZeros64(pieces)
		moves = append(moves, Step(from, from+offset))
	}
	return moves
}

// CountSteps returns the number of moves that AppendSteps would append.
func (b Board) CountSteps() int {
	down, up := b.movers()
	empty := b.Empty()
	// Pieces that can step down fit in 31 bits, which leaves room for those
	// that can step up: one count serves two directions.
	return bits.OnesCount64(down&(empty>>4)|(up>>4&empty)<<32) +
		bits.OnesCount64(down&(empty>>5)|(up>>5&empty)<<32)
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

// AppendCaptures appends the legal captures, given the board's Jumpers.
func (b Board) AppendCaptures(moves []Move, jumpers uint64) []Move {
	first := len(moves)
	moves = b.AppendRoutes(moves, jumpers)
	if b.Mode&English != 0 || len(moves)-first < 2 {
		return moves
	}
	return moves[:first+b.keepHighestPriority(moves[first:])]
}

// AppendRoutes appends every finished capture, whatever its priority.
func (b Board) AppendRoutes(moves []Move, jumpers uint64) []Move {
	for ; jumpers != 0; jumpers &= jumpers - 1 {
		at := jumpers & -jumpers
		start := Move(bits.TrailingZeros64(jumpers)) << fromShift
		// A capture may pass over the square it started from.
		empty := b.Empty() | at
		switch {
		case b.Kings&at != 0:
			moves = appendJumps(moves, start, 1<<routeShift, at, b.Opp, b.Opp, empty)
		case b.Mode&BlackToMove != 0:
			moves = appendJumps(moves, start, 1<<routeShift, at, b.menPrey(), 0, empty)
		default:
			moves = appendJumps(moves, start, 1<<routeShift, at, 0, b.menPrey(), empty)
		}
	}
	return moves
}

// appendJumps extends m, which has reached the square at, in every way. below
// and above are what is left to capture downwards and upwards; slot is the
// lowest bit of the next direction in m. A man keeps to its one direction, so
// crowning ends its move without a test.
func appendJumps(moves []Move, m, slot Move, at, below, above, empty uint64) []Move {
	count := len(moves)
	if prey := at << 4 & below & (empty >> 4); prey != 0 {
		moves = appendJumps(moves, m|Move(prey), slot<<2, at<<8, below&^prey, above&^prey, empty)
	}
	if prey := at << 5 & below & (empty >> 5); prey != 0 {
		moves = appendJumps(moves, m|Move(prey)|slot, slot<<2, at<<10, below&^prey, above&^prey, empty)
	}
	if prey := at >> 4 & above & (empty << 4); prey != 0 {
		moves = appendJumps(moves, m|Move(prey)|2*slot, slot<<2, at>>8, below&^prey, above&^prey, empty)
	}
	if prey := at >> 5 & above & (empty << 5); prey != 0 {
		moves = appendJumps(moves, m|Move(prey)|3*slot, slot<<2, at>>10, below&^prey, above&^prey, empty)
	}
	if len(moves) == count {
		moves = append(moves, m|Move(bits.TrailingZeros64(at))<<toShift)
	}
	return moves
}

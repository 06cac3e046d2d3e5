package bitboard

import "math/bits"

// AppendCaptures appends the legal captures, given the board's Jumpers.
func (b Board) AppendCaptures(moves []Move, jumpers uint64) []Move {
	if jumpers&b.Kings == 0 {
		if singles, ok := b.appendSingleJumps(moves, jumpers); ok {
			return singles
		}
	}
	first := len(moves)
	moves = b.AppendRoutes(moves, jumpers)
	if b.Mode&English != 0 || len(moves)-first < 2 {
		return moves
	}
	return moves[:first+b.keepHighestPriority(moves[first:])]
}

// appendSingleJumps is the short cut for the commonest captures: by men, none of
// which has a choice of direction or can jump again.
func (b Board) appendSingleJumps(moves []Move, men uint64) (_ []Move, ok bool) {
	prey, empty := b.menPrey(), b.Empty()
	var from4, from5, landed uint64
	var table *[2][64]Move
	if b.Mode&BlackToMove != 0 {
		from4, from5, table = (empty>>4&prey)>>4, (empty>>5&prey)>>5, &jumpTable[0]
		landed = men&from4<<8 | men&from5<<10
	} else {
		from4, from5, table = (empty<<4&prey)<<4, (empty<<5&prey)<<5, &jumpTable[1]
		landed = men&from4>>8 | men&from5>>10
	}
	if men&from4&from5|landed&(from4|from5) != 0 {
		return moves, false
	}
	for ; men != 0; men &= men - 1 {
		from := bits.TrailingZeros64(men) & 63
		moves = append(moves, table[from5>>from&1][from])
	}
	return moves, true
}

// jumpTable holds the single jumps down and up, by diagonal and starting bit.
var jumpTable = func() (table [2][2][64]Move) {
	for direction, offset := range offsets {
		for from := max(-2*offset, 0); from < Bits-max(2*offset, 0); from++ {
			table[direction/2][direction%2][from] =
				step(from, from+2*offset) | 1<<(from+offset) | Move(direction)<<routeShift
		}
	}
	return table
}()

// AppendRoutes appends every finished capture, whatever its priority.
func (b Board) AppendRoutes(moves []Move, jumpers uint64) []Move {
	black := -uint64(b.Mode & BlackToMove)
	for ; jumpers != 0; jumpers &= jumpers - 1 {
		at := bits.TrailingZeros64(jumpers)
		piece := jumpers & -jumpers
		below, above := b.menPrey()&black, b.menPrey()&^black
		if b.Kings&piece != 0 {
			below, above = b.Opp, b.Opp
		}
		// A capture may pass over the square it started from.
		moves = appendJumps(moves, Move(at)<<fromShift, 1<<routeShift, at, below, above, b.Empty()|piece)
	}
	return moves
}

// appendJumps extends m, which has reached the bit at, in every way. below and
// above are what is left to capture downwards and upwards; slot is the lowest
// bit of the next direction in m. A man keeps to its one direction, so crowning
// ends its move without a test.
func appendJumps(moves []Move, m, slot Move, at int, below, above, empty uint64) []Move {
	for {
		// One bit for each direction in which a jump is possible.
		open := (below&(empty>>4))>>(at&63)>>4&1 | (below&(empty>>5))>>(at&63)>>4&2 |
			(above&(empty<<4))<<6>>(at&63)&4 | (above&(empty<<5))<<8>>(at&63)&8
		if open == 0 {
			return append(moves, m|Move(at)<<toShift)
		}
		// Most captures never fork, so the last direction is followed by looping.
		for {
			direction := bits.TrailingZeros64(open) & 3
			offset := offsets[direction]
			prey := uint64(1) << ((at + offset) & 63)
			longer := m | Move(prey) | slot*Move(direction)
			if open &= open - 1; open == 0 {
				m, slot, at, below, above = longer, slot<<2, at+2*offset, below&^prey, above&^prey
				break
			}
			moves = appendJumps(moves, longer, slot<<2, at+2*offset, below&^prey, above&^prey, empty)
		}
	}
}

package board10

import "math/bits"

// directions is the change of bit along each diagonal. Opposite ones add up to index 3.
var directions = [4]int{-6, -5, 5, 6}

// AppendMoves appends the legal moves. Routes with the same ends and the same
// captures are one move.
func (b Board) AppendMoves(moves []Move) []Move {
	if jumpers := b.Jumpers(); jumpers != 0 {
		return b.AppendCaptures(moves, jumpers)
	}
	return b.AppendSteps(moves)
}

// springboards returns, for each direction, the squares next to an enemy piece
// that has an empty square behind it.
func springboards(prey, empty uint64) (up6, up5, down5, down6 uint64) {
	return (empty << 6 & prey) << 6, (empty << 5 & prey) << 5, (empty >> 5 & prey) >> 5, (empty >> 6 & prey) >> 6
}

// Jumpers returns the mover's pieces that can capture.
func (b Board) Jumpers() uint64 {
	empty := b.Empty()
	up6, up5, down5, down6 := springboards(b.Opp, empty)
	jumpers := b.Own & (up6 | up5 | down5 | down6)
	if kings := b.Own & b.Kings; kings != 0 {
		jumpers |= kings & (spreadDown(up6, empty, 6) | spreadDown(up5, empty, 5) | spreadUp(down5, empty, 5) | spreadUp(down6, empty, 6))
	}
	return jumpers
}

// spreadDown and spreadUp add the squares from which a set is reached over up to
// seven empty ones, which is the longest run-up to a capture.
func spreadDown(set, empty uint64, by uint) uint64 {
	set |= (set & empty) << by
	empty &= empty >> by
	set |= (set & empty) << (2 * by)
	return set | (set&empty&(empty>>(2*by)))<<(4*by)
}

func spreadUp(set, empty uint64, by uint) uint64 {
	set |= (set & empty) >> by
	empty &= empty << by
	set |= (set & empty) >> (2 * by)
	return set | (set&empty&(empty<<(2*by)))>>(4*by)
}

// AppendSteps appends the moves that capture nothing, legal or not.
func (b Board) AppendSteps(moves []Move) []Move {
	empty, men := b.Empty(), b.Own&^b.Kings
	by5, by6, forward := men&(empty<<5), men&(empty<<6), -1
	if b.BlackMoves() {
		by5, by6, forward = men&(empty>>5), men&(empty>>6), 1
	}
	for ; by5 != 0; by5 &= by5 - 1 {
		from := bits.TrailingZeros64(by5)
		moves = append(moves, step(from, from+5*forward))
	}
	for ; by6 != 0; by6 &= by6 - 1 {
		from := bits.TrailingZeros64(by6)
		moves = append(moves, step(from, from+6*forward))
	}
	for kings := b.Own & b.Kings; kings != 0; kings &= kings - 1 {
		from := bits.TrailingZeros64(kings)
		for _, d := range &directions {
			for to := from + d; has(empty, to); to += d {
				moves = append(moves, step(from, to))
			}
		}
	}
	return moves
}

// has takes a bit up to ten beyond either end of the board, where no square is.
func has(set uint64, bit int) bool { return set>>(uint(bit)&63)&1 != 0 }

// CountSteps returns the number of moves that AppendSteps would append.
func (b Board) CountSteps() int {
	empty, men := b.Empty(), b.Own&^b.Kings
	by5, by6 := men>>5, men>>6
	if b.BlackMoves() {
		by5, by6 = men<<5, men<<6
	}
	count := bits.OnesCount64(by5&empty) + bits.OnesCount64(by6&empty)
	if kings := b.Own & b.Kings; kings != 0 {
		// Two kings never reach one square from the same side.
		for _, rays := range [...]uint64{
			spreadUp(kings>>6&empty, empty, 6) & empty, spreadUp(kings>>5&empty, empty, 5) & empty,
			spreadDown(kings<<5&empty, empty, 5) & empty, spreadDown(kings<<6&empty, empty, 6) & empty,
		} {
			count += bits.OnesCount64(rays)
		}
		// Only the long diagonal has room for a ninth square.
		if corners := uint64(1<<4 | 1<<49); kings&corners != 0 && bits.OnesCount64(empty&longDiagonal) == 9 {
			count++
		}
	}
	return count
}

const longDiagonal = 1<<4 | 1<<9 | 1<<14 | 1<<19 | 1<<24 | 1<<29 | 1<<34 | 1<<39 | 1<<44 | 1<<49

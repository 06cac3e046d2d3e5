// Package endgame builds and reads exact tables for positions of up to four
// pieces, with the distance to the end. The draw counters play no part in them.
package endgame

import (
	"math/bits"

	"github.com/damiera/damiera/engine/internal/bitboard"
)

// MaxPieces is the most pieces that a position in the tables has.
const MaxPieces = 4

// Value is a position's worth to the side to move: Drawn, or one more than the
// number of plies until a side cannot move, the winner hurrying and the loser
// holding out.
type Value uint8

// Drawn is the value of a position that neither side can win.
const Drawn Value = 0

// lost is the value of a position with no move.
const lost Value = 1

// Plies returns the distance to the end of a position that is not drawn.
func (v Value) Plies() int { return int(v) - 1 }

// Wins reports whether the side to move wins.
func (v Value) Wins() bool { return v != Drawn && v%2 == 0 }

// Loses reports whether the side to move loses.
func (v Value) Loses() bool { return v%2 == 1 }

// Tables holds one variant's values. They are safe for concurrent use.
type Tables struct {
	mode   bitboard.Mode
	values []Value
}

// Probe returns the value of a position with at most MaxPieces pieces.
func (t *Tables) Probe(b bitboard.Board) Value {
	if b.Own == 0 {
		return lost
	}
	return t.values[index(b.AsWhite())]
}

// English reports which variant the tables are for.
func (t *Tables) English() bool { return t.mode&bitboard.English != 0 }

// choose[k][bit] is the number of ways to pick k of the squares below a bit,
// and start[n] is the index of the first position with n pieces.
var choose, start = func() (choose [MaxPieces + 1][64]int, start [MaxPieces + 2]int) {
	for k := range choose {
		for bit := range bitboard.Bits + 1 {
			below := bits.OnesCount64(bitboard.Squares & (1<<bit - 1))
			choose[k][bit] = 1
			for i := range k {
				choose[k][bit] = choose[k][bit] * (below - i) / (i + 1)
			}
		}
		start[k+1] = start[k] + choose[k][bitboard.Bits]<<(2*k)
	}
	return choose, start
}()

// index numbers a position with White to move: by the number of pieces, then
// the rank of the occupied squares, then two bits for what stands on each.
func index(b bitboard.Board) int {
	rank, kinds, n := 0, uint64(0), 0
	for set := b.Own | b.Opp; set != 0; set &= set - 1 {
		bit := bits.TrailingZeros64(set) & 63
		kinds |= (b.Opp>>bit&1 | b.Kings>>bit&1<<1) << (2 * n & 63)
		n++
		rank += choose[n][bit]
	}
	return start[n] + rank<<(2*n&63) + int(kinds)
}

// occupancies returns the sets of n squares in the order of their rank.
func occupancies(n int) []uint64 {
	sets := make([]uint64, 0, choose[n][bitboard.Bits])
	for packed := uint64(1)<<n - 1; packed < 1<<32; {
		sets = append(sets, bitboard.Unpack(packed))
		// The next larger number with as many bits set.
		carried := packed + packed&-packed
		packed = carried | (packed^carried)>>(2+bits.TrailingZeros64(packed))
	}
	return sets
}

// place puts pieces on the squares of set, as index describes them.
func place(mode bitboard.Mode, set, kinds uint64) bitboard.Board {
	b := bitboard.Board{Mode: mode}
	for rest := set; rest != 0; rest, kinds = rest&(rest-1), kinds>>2 {
		b.Opp |= rest & -rest * (kinds & 1)
		b.Kings |= rest & -rest * (kinds >> 1 & 1)
	}
	b.Own = set &^ b.Opp
	return b
}

// possible reports whether both sides have pieces and no man of a position with
// White to move is on its crowning row.
func possible(b bitboard.Board) bool {
	return b.Own != 0 && b.Opp != 0 && (b.Own&bitboard.TopRow|b.Opp&bitboard.BottomRow)&^b.Kings == 0
}

// Package bitboard is the move generator that arbitration and search share.
//
// A set of squares is a uint64 with one unused bit after every second row, so
// that a diagonal step is a shift by 4 or 5 everywhere and a step off the edge
// lands on no square:
//
//	   0   1   2   3      Black starts here and moves down (<<)
//	 4   5   6   7
//	   9  10  11  12
//	13  14  15  16
//	  18  19  20  21
//	22  23  24  25
//	  27  28  29  30
//	31  32  33  34        White starts here and moves up (>>)
//
// That is the English board. The Italian one is its mirror image, so it uses
// the same bits and only numbers its squares differently.
package bitboard

import "math/bits"

const (
	// Bits is one more than the highest bit that stands for a square.
	Bits = 35
	// Squares is the whole board.
	Squares uint64 = (1<<Bits - 1) &^ (1<<8 | 1<<17 | 1<<26)
	// TopRow is where White's men are crowned.
	TopRow uint64 = 0xf
	// BottomRow is where Black's men are crowned.
	BottomRow uint64 = 0xf << 31
)

// Mode holds the variant and the side to move. Zero is Italian, White to move.
type Mode uint8

// The flags of a Mode.
const (
	BlackToMove Mode = 1 << iota
	English
)

// Board is a position, seen by the side to move. It has four fields because
// the compiler keeps no larger struct in registers.
type Board struct {
	Own, Opp, Kings uint64
	Mode            Mode
}

// Empty returns the unoccupied squares.
func (b Board) Empty() uint64 { return Squares &^ (b.Own | b.Opp) }

// Sides returns White's pieces and Black's.
func (b Board) Sides() (white, black uint64) {
	if b.Mode&BlackToMove != 0 {
		return b.Opp, b.Own
	}
	return b.Own, b.Opp
}

// Count returns the number of pieces on the board.
func (b Board) Count() int { return bits.OnesCount64(b.Own | b.Opp) }

// Play returns the board after m, which must be legal.
func (b Board) Play(m Move) Board {
	from, to := uint64(1)<<(m>>fromShift&63), uint64(1)<<(m>>toShift&63)
	captured := uint64(uint32(m))
	// The piece lands as a king if it was one, or on an end row: a man never
	// steps onto its own. The shift spreads a sign, to avoid a branch.
	crowned := to & (TopRow | BottomRow | uint64(-int64(b.Kings&from)>>63))
	return Board{b.Opp ^ captured, b.Own ^ from ^ to, b.Kings&^(from|captured) | crowned, b.Mode ^ BlackToMove}
}

// Pass returns the same pieces with the other side to move.
func (b Board) Pass() Board { return Board{b.Opp, b.Own, b.Kings, b.Mode ^ BlackToMove} }

// Flip turns a set of squares through half a circle.
func Flip(set uint64) uint64 { return bits.Reverse64(set) >> (64 - Bits) }

// AsWhite returns the equivalent position in which White is to move.
func (b Board) AsWhite() Board {
	if b.Mode&BlackToMove == 0 {
		return b
	}
	return Board{Flip(b.Own), Flip(b.Opp), Flip(b.Kings), b.Mode ^ BlackToMove}
}

// Bit returns the bit of a square numbered from 1 to 32.
func Bit(mode Mode, square int) uint {
	index := uint(square - 1)
	if mode&English == 0 {
		index ^= 3
	}
	return index + index/8
}

// Square is the inverse of Bit.
func Square(mode Mode, bit uint) int {
	index := int(bit - bit/9)
	if mode&English == 0 {
		index ^= 3
	}
	return index + 1
}

// Pack squeezes out the unused bits, leaving the squares in the same order.
func Pack(set uint64) uint64 {
	return set&0xff | set>>1&0xff00 | set>>2&0xff0000 | set>>3&0xff000000
}

// Unpack is the inverse of Pack.
func Unpack(packed uint64) uint64 {
	return packed&0xff | packed&0xff00<<1 | packed&0xff0000<<2 | packed&0xff000000<<3
}

// Start returns the position in which a game begins.
func Start(english bool) Board {
	b := Board{Own: Unpack(0xfff << 20), Opp: Unpack(0xfff)}
	if english {
		b.Mode = English
		return b.Pass()
	}
	return b
}

// Reversible reports whether the position can come again after m.
func (b Board) Reversible(m Move) bool { return m.Captured() == 0 && b.Kings>>m.From()&1 != 0 }

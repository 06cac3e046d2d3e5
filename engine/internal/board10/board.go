// Package board10 is the move generator of international draughts, which
// arbitration and search share.
//
// A set of squares is a uint64 with one unused bit after every second row, so
// that a diagonal step is a shift by 5 or 6 everywhere and a step off the edge
// lands on no square:
//
//	   0   1   2   3   4      Black starts here and moves down (<<)
//	 5   6   7   8   9
//	  11  12  13  14  15
//	16  17  18  19  20
//	         ...
//	  44  45  46  47  48
//	49  50  51  52  53        White starts here and moves up (>>)
package board10

import (
	"math/bits"

	"github.com/damiera/damiera/engine/internal/bitboard"
)

const (
	width = 54
	// Squares is the whole board.
	Squares   uint64 = (1<<width - 1) &^ (1<<10 | 1<<21 | 1<<32 | 1<<43)
	topRow    uint64 = 0x1f
	bottomRow uint64 = 0x1f << 49

	// Mode marks a board as one of these, with White to move.
	Mode bitboard.Mode = 4
)

// Board is a position, seen by the side to move. It has the fields of the
// smaller board, so that one search can carry either.
type Board bitboard.Board

// Start returns the position in which a game begins.
func Start() Board { return Board{Own: Unpack((1<<20 - 1) << 30), Opp: Unpack(1<<20 - 1), Mode: Mode} }

// Empty returns the unoccupied squares.
func (b Board) Empty() uint64 { return Squares &^ (b.Own | b.Opp) }

// BlackMoves reports whether Black is to move.
func (b Board) BlackMoves() bool { return b.Mode&bitboard.BlackToMove != 0 }

// Pass returns the same pieces with the other side to move.
func (b Board) Pass() Board { return Board(bitboard.Board(b).Pass()) }

// Play returns the board after m, which must be legal.
func (b Board) Play(m Move) Board {
	from, to, captured := uint64(1)<<m.From(), uint64(1)<<m.To(), Captured(m)
	// A man may capture backwards onto its own end row, so only the far one crowns.
	crowning := topRow
	if b.BlackMoves() {
		crowning = bottomRow
	}
	if b.Kings&from != 0 {
		crowning = to
	}
	return Board{b.Opp ^ captured, b.Own ^ from ^ to, b.Kings&^(from|captured) | to&crowning, b.Mode ^ bitboard.BlackToMove}
}

// Reversible reports whether the position can come again after m.
func (b Board) Reversible(m Move) bool { return b.Kings>>m.From()&1 != 0 && Captured(m) == 0 }

// Flip turns a set of squares through half a circle.
func Flip(set uint64) uint64 { return bits.Reverse64(set) >> (64 - width) }

// Bit returns the bit of a square numbered from 1 to 50.
func Bit(square int) uint { return uint(square - 1 + (square-1)/10) }

// Square is the inverse of Bit.
func Square(bit uint) int { return int(bit-bit/11) + 1 }

// Unpack spreads a set that has a bit a square, in their order, over the board.
func Unpack(packed uint64) uint64 {
	const rows = 0x3ff
	return packed&rows | packed&(rows<<10)<<1 | packed&(rows<<20)<<2 | packed&(rows<<30)<<3 | packed&(rows<<40)<<4
}

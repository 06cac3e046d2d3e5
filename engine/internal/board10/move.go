package board10

import (
	"math/bits"

	"github.com/damiera/damiera/engine/internal/bitboard"
)

// Move has its ends where a move of the smaller board has them, so From, To and
// Ends hold for both, and no other method does. The captured squares, which are
// never on the edge, are rotated into the other bits: see Captured.
type Move = bitboard.Move

const (
	fromShift, toShift = 32, 38
	endsMask           = 4095 << fromShift
	capturedTurn       = 38
)

func step(from, to int) Move { return Move(from)<<fromShift | Move(to)<<toShift }

// NewMove packs a move from the bits of its ends and the set that it captures.
func NewMove(from, to uint, captured uint64) Move {
	return step(int(from), int(to)) | Move(bits.RotateLeft64(captured, capturedTurn))
}

// Captured returns the squares of the pieces that m captures.
func Captured(m Move) uint64 { return bits.RotateLeft64(uint64(m&^endsMask), -capturedTurn) }

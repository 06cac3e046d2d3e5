package board10

import (
	"math/bits"

	"github.com/damiera/damiera/engine/internal/bitboard"
)

// CountLimit is the count of the move rule, in plies, that draws a game.
const CountLimit = 50

// Ending returns the plies that are left to a lone king's opponent when a
// position first stands, or 0 if it is no such ending. The order of the bits
// does not matter.
func Ending(b bitboard.Board) int {
	few, many := b.Own, b.Opp
	if few&(few-1) != 0 {
		few, many = many, few
	}
	if few&(few-1) != 0 || few&b.Kings == 0 || many&b.Kings == 0 {
		return 0
	}
	switch bits.OnesCount64(many) {
	case 1, 2:
		return 10
	case 3:
		return 32
	}
	return 0
}

// Countdown follows an ending. It is 0 outside one, and otherwise one more than
// the plies that are left.
type Countdown int

// Expired is the countdown of a drawn game.
const Expired Countdown = 1

// Next returns the countdown in the next position, whose Ending is given. One
// that is running is never lengthened.
func (c Countdown) Next(ending int) Countdown {
	switch {
	case ending == 0:
		return 0
	case c == 0:
		return Countdown(ending + 1)
	}
	return max(min(c-1, Countdown(ending+1)), Expired)
}

package bitboard

import "math/bits"

// Move packs a whole move. From the lowest bit: the captured squares (32 bits,
// enough because no piece on the edge can be jumped), the start (6), the end
// (6) and the direction of each jump (2 each).
type Move uint64

const (
	fromShift  = 32
	toShift    = 38
	routeShift = 44

	// MaxJumps is the longest capture that the board has room for.
	MaxJumps = 9
)

// offsets is the change of bit for each direction: two down, then two up.
var offsets = [4]int{4, 5, -4, -5}

// step returns the move of a piece to a neighbouring bit.
func step(from, to int) Move { return Move(from)<<fromShift | Move(to)<<toShift }

// From returns the bit on which the move starts.
func (m Move) From() uint { return uint(m>>fromShift) & 63 }

// To returns the bit on which the move ends.
func (m Move) To() uint { return uint(m>>toShift) & 63 }

// Ends returns the start and the end as one number below 4096.
func (m Move) Ends() uint { return uint(m>>fromShift) & 4095 }

// Captured returns the squares of the captured pieces.
func (m Move) Captured() uint64 { return uint64(uint32(m)) }

// Jumps returns the number of captured pieces.
func (m Move) Jumps() int { return bits.OnesCount32(uint32(m)) }

// Offset returns the change of bit from the start of a jump, counted from 0,
// to the piece that it captures.
func (m Move) Offset(jump int) int { return offsets[m>>(routeShift+2*uint(jump))&3] }

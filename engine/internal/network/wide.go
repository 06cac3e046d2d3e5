package network

import (
	"math/bits"

	"github.com/damiera/damiera/engine/internal/bitboard"
	"github.com/damiera/damiera/engine/internal/board10"
)

// The shape of the evaluation of the 10×10 board.
const (
	// WideInputs has a bit's room for each of four kinds of piece.
	WideInputs = 2 * Inputs
	// Windows is the number of blocks of 4×4 squares, overlapping by half, in one half of the board.
	Windows = 8
	// Patterns is the number of ways in which men can stand on a window's eight dark squares.
	Patterns = 6561
	// Balances is the number of mixes of men and kings that are told apart.
	Balances = 1024
	// FlyingKing is the worth of a king, in points.
	FlyingKing = 900
	// PatternOne is the integer that stands for a point in a pattern's weight.
	PatternOne = 8
	// FullBlend is the sum of the two shares that Blend returns, while a side has no king.
	FullBlend = 32
)

// Wide is the trained evaluation of the 10×10 board. Beside the network it has
// tables, which learn local shapes from far fewer games.
type Wide struct {
	// Men has the men's inputs and all the rest of the network.
	Men   Weights
	Kings [Inputs][Hidden]int16
	// Pattern has a weight for the opening and one for the ending.
	Pattern [Windows * Patterns][2]int16
	Balance [Balances]int16 // in points
}

// Encode returns the fields in order, little-endian.
func (w *Wide) Encode() []byte { return encode(w) }

// DecodeWide is the inverse of Encode.
func DecodeWide(data []byte) (*Wide, error) { return decode[Wide](data) }

// WideMaterial returns the balance of pieces.
func WideMaterial(b bitboard.Board) int {
	return Man*(bits.OnesCount64(b.Own)-bits.OnesCount64(b.Opp)) +
		(FlyingKing-Man)*(bits.OnesCount64(b.Own&b.Kings)-bits.OnesCount64(b.Opp&b.Kings))
}

// Dead reports whether both sides have a king and neither has the four pieces
// that it takes to catch one. Only a search can find the exceptions.
func Dead(b bitboard.Board) bool {
	return b.Own&b.Kings != 0 && b.Opp&b.Kings != 0 && bits.OnesCount64(b.Own) < 4 && bits.OnesCount64(b.Opp) < 4
}

// View is a position turned so that the side to move plays up.
type View struct {
	// Planes has the mover's men, the other side's, the mover's kings and the other side's.
	Planes [4]uint64
	// turned has the men as the other side sees them, its own first.
	turned [2]uint64
}

// Look fills the view from a position.
func (v *View) Look(b bitboard.Board) {
	own, opp := b.Own&^b.Kings, b.Opp&^b.Kings
	ownTurned, oppTurned := board10.Flip(own), board10.Flip(opp)
	ownKings, oppKings := b.Own&b.Kings, b.Opp&b.Kings
	if b.Mode&bitboard.BlackToMove != 0 {
		own, opp, ownTurned, oppTurned = ownTurned, oppTurned, own, opp
		if b.Kings != 0 {
			ownKings, oppKings = board10.Flip(ownKings), board10.Flip(oppKings)
		}
	}
	v.Planes[0], v.Planes[1], v.Planes[2], v.Planes[3] = own, opp, ownKings, oppKings
	v.turned[0], v.turned[1] = oppTurned, ownTurned
}

// WidePhase chooses the output weights: by who has kings, and else by the number of men.
func WidePhase(b bitboard.Board) int {
	switch own, opp := b.Own&b.Kings != 0, b.Opp&b.Kings != 0; {
	case own && opp:
		return 7
	case own:
		return 6
	case opp:
		return 5
	}
	return min(max(b.Count()-5, 0)/7, 4)
}

// Blend returns the shares of a pattern's two weights. Between kings the shapes of men count for half.
func Blend(b bitboard.Board) (opening, ending int) {
	opening = min(max(b.Count()-8, 0), FullBlend)
	if b.Own&b.Kings != 0 && b.Opp&b.Kings != 0 {
		return opening / 2, (FullBlend - opening) / 2
	}
	return opening, FullBlend - opening
}

// BalanceOf numbers the mix of men and kings, telling apart only the small ones.
func BalanceOf(b bitboard.Board) int {
	own, opp := bits.OnesCount64(b.Own&^b.Kings), bits.OnesCount64(b.Opp&^b.Kings)
	excess := max(max(own, opp)-7, 0)
	index := max(own-excess, 0)<<3 | max(opp-excess, 0)
	if b.Kings != 0 {
		index |= min(bits.OnesCount64(b.Own&b.Kings), 3)<<8 | min(bits.OnesCount64(b.Opp&b.Kings), 3)<<6
	}
	return index % Balances
}

// Shapes lists the patterns in the far half of the board, for the mover and then
// for the other side, whose weights count against the mover. A shape is thus
// learnt once for both colours.
func (v *View) Shapes(digits *Digits, shapes *[2][Windows]uint16) {
	digits.read(v.Planes[0], v.Planes[1], &shapes[0])
	digits.read(v.turned[0], v.turned[1], &shapes[1])
}

// Digits reads the bits of a folded window as a number in base 3.
type Digits [512]uint16

// NewDigits works the table out.
func NewDigits() (digits Digits) {
	for folded := range digits {
		for _, bit := range [...]int{8, 7, 6, 5, 3, 2, 1, 0} {
			digits[folded] = 3*digits[folded] + uint16(folded>>bit&1)
		}
	}
	return digits
}

func (d *Digits) read(own, opp uint64, shapes *[Windows]uint16) {
	const half = 1<<32 - 1
	far, near := own&half|opp<<32, own>>11&half|opp>>11<<32
	shapes[0], shapes[1] = d.window(far), d.window(far>>1)+Patterns
	shapes[2], shapes[3] = d.window(far>>2)+2*Patterns, d.window(far>>3)+3*Patterns
	shapes[4], shapes[5] = d.window(near)+4*Patterns, d.window(near>>1)+5*Patterns
	shapes[6], shapes[7] = d.window(near>>2)+6*Patterns, d.window(near>>3)+7*Patterns
}

// window takes one side's men in each half of a word, and folds the lower two
// rows of the top left window into the gaps between the upper two.
func (d *Digits) window(both uint64) uint16 {
	const squares = 3 | 3<<5 | 3<<11 | 3<<16
	both &= squares | squares<<32
	both |= both >> 9
	return d[both&511] + 2*d[both>>32&511]
}

package engine

import (
	"fmt"

	"github.com/damiera/damiera/engine/internal/bitboard"
)

// Variant is a set of rules. The zero value is Italian.
type Variant uint8

// The variants.
const (
	Italian Variant = iota
	English
)

// variantRules is what tells the variants apart, besides their captures.
type variantRules struct {
	name       string
	mode       bitboard.Mode
	firstMover Color
	draws      DrawRules
	// topLeftDark says that square 1 is in the corner.
	topLeftDark bool
}

func (v Variant) rules() *variantRules {
	if v == English {
		return &english
	}
	return &italian
}

// ParseVariant reads "italian" or "english".
func ParseVariant(name string) (Variant, error) {
	for _, v := range [...]Variant{Italian, English} {
		if name == v.String() {
			return v, nil
		}
	}
	return Italian, fmt.Errorf("unknown variant %.40q: use italian or english", name)
}

// String returns "italian" or "english".
func (v Variant) String() string { return v.rules().name }

// MarshalText writes the variant's name.
func (v Variant) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads a variant's name.
func (v *Variant) UnmarshalText(text []byte) error {
	parsed, err := ParseVariant(string(text))
	if err == nil {
		*v = parsed
	}
	return err
}

// FirstMover returns the side that starts a game.
func (v Variant) FirstMover() Color { return v.rules().firstMover }

// DefaultDrawRules returns the draw rules that apply unless others are chosen.
func (v Variant) DefaultDrawRules() DrawRules { return v.rules().draws }

// Start returns the position in which a game begins.
func (v Variant) Start() Position { return Position{bitboard.Start(v == English)} }

// Coordinates returns a square's row and column, each from 0 to 7, counted
// from the top left with White at the bottom.
func (v Variant) Coordinates(s Square) (row, column int) {
	row, column = int(s-1)/4, int(s-1)%4*2
	if (row%2 == 0) != v.rules().topLeftDark {
		column++
	}
	return row, column
}

// SquareAt is the inverse of Coordinates. It reports false for a light square
// and for one off the board.
func (v Variant) SquareAt(row, column int) (Square, bool) {
	if row < 0 || row > 7 || column < 0 || column > 7 || ((row+column)%2 == 0) != v.rules().topLeftDark {
		return 0, false
	}
	return Square(row*4 + column/2 + 1), true
}

func (v Variant) mask(s Square) uint64 { return 1 << bitboard.Bit(v.rules().mode, int(s)) }

func (v Variant) square(bit uint) Square { return Square(bitboard.Square(v.rules().mode, bit)) }

package engine

import "strconv"

// Color is a side.
type Color uint8

// The sides.
const (
	White Color = iota
	Black
)

// String returns "white" or "black".
func (c Color) String() string {
	if c == Black {
		return "black"
	}
	return "white"
}

// Opponent returns the other side.
func (c Color) Opponent() Color { return c ^ 1 }

// Square is a dark square, numbered from 1.
type Square int

// Valid reports whether the square is on a board of 32. [Variant.HasSquare] asks of any board.
func (s Square) Valid() bool { return DefaultVariant.HasSquare(s) }

// String returns the square's number.
func (s Square) String() string { return strconv.Itoa(int(s)) }

// Piece is what stands on a square.
type Piece uint8

// The pieces.
const (
	NoPiece Piece = iota
	WhiteMan
	WhiteKing
	BlackMan
	BlackKing
)

// Color returns the piece's side. It means nothing for NoPiece.
func (p Piece) Color() Color {
	if p >= BlackMan {
		return Black
	}
	return White
}

// IsKing reports whether the piece is crowned.
func (p Piece) IsKing() bool { return p == WhiteKing || p == BlackKing }

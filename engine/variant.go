package engine

import "github.com/damiera/damiera/engine/internal/bitboard"

// Variant is a set of rules. The zero value is Italian.
type Variant uint8

// The variants that are built in. [Register] adds others.
const (
	Italian Variant = iota
	English
	International
)

// DefaultVariant is played unless another is chosen.
const DefaultVariant = Italian

// String returns the variant's name, such as "italian".
func (v Variant) String() string { return v.rules().Name }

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
func (v Variant) FirstMover() Color { return v.rules().FirstMover }

// DefaultDrawRules returns the draw rules that apply unless others are chosen.
func (v Variant) DefaultDrawRules() DrawRules { return v.rules().Draws }

// MoveRuleLimit returns the count, in plies, at which the move rule draws a game.
func (v Variant) MoveRuleLimit() int { return v.rules().MoveRuleLimit }

// LimitsEndings reports whether some endings are drawn after a number of moves of their own.
func (v Variant) LimitsEndings() bool { return v.rules().Ending != nil }

// GameType returns the variant's number in PDN.
func (v Variant) GameType() int { return v.rules().GameType }

// BoardSize returns the number of rows, which is that of columns.
func (v Variant) BoardSize() int { return v.rules().BoardSize }

// LastSquare returns the highest square. The first is 1.
func (v Variant) LastSquare() Square { return Square(v.BoardSize() * v.BoardSize() / 2) }

// HasSquare reports whether a square is on the variant's board.
func (v Variant) HasSquare(s Square) bool { return s >= 1 && s <= v.LastSquare() }

// MaxPieces returns the number of men with which a side starts.
func (v Variant) MaxPieces() int { return v.rules().StartRows * v.BoardSize() / 2 }

// Start returns the position in which a game begins.
func (v Variant) Start() Position {
	if v.packed() {
		return Position{bitboard.Start(v == English)}
	}
	black := uint64(1)<<v.MaxPieces() - 1
	return newPosition(v, v.FirstMover(), black<<(int(v.LastSquare())-v.MaxPieces()), black, 0)
}

// Coordinates returns a square's row and column, counted from 0 at the top left
// with White at the bottom.
func (v Variant) Coordinates(s Square) (row, column int) {
	perRow := v.BoardSize() / 2
	row, column = int(s-1)/perRow, int(s-1)%perRow*2
	if (row%2 == 0) != v.rules().TopLeftDark {
		column++
	}
	return row, column
}

// SquareAt is the inverse of Coordinates. It reports false for a light square
// and for one off the board.
func (v Variant) SquareAt(row, column int) (Square, bool) {
	size := v.BoardSize()
	if row < 0 || row >= size || column < 0 || column >= size || ((row+column)%2 == 0) != v.rules().TopLeftDark {
		return 0, false
	}
	return Square(row*size/2 + column/2 + 1), true
}

// Crowns reports whether a square is on the row where the men of a side are crowned.
func (v Variant) Crowns(side Color, s Square) bool {
	perRow := Square(v.BoardSize() / 2)
	if side == White {
		return s <= perRow
	}
	return s > v.LastSquare()-perRow
}

// Reach lists the squares to which a move might ever take a piece from s. It
// leaves out only those that are sure to be beyond it, whatever the position.
func (v Variant) Reach(s Square) (reach []Square) {
	fromRow, fromColumn := v.Coordinates(s)
	for to := Square(1); v.HasSquare(to); to++ {
		row, column := v.Coordinates(to)
		rows, columns := max(row-fromRow, fromRow-row), max(column-fromColumn, fromColumn-column)
		byStep, byJumps := rows == 1 && columns == 1, rows%2 == 0 && (rows+columns)%4 == 0
		// Off the bitboards a king may fly.
		if to != s && (byStep || byJumps || !v.packed()) {
			reach = append(reach, to)
		}
	}
	return reach
}

// packed reports whether the variant is played on the 32-square bitboards,
// whose moves are one word each. Any other has a bit a square, in their order.
func (v Variant) packed() bool { return v.rules().Moves == nil }

// mode is that of the variant's positions with White to move.
func (v Variant) mode() bitboard.Mode {
	if v.rules() == &italian {
		return 0
	}
	return bitboard.Mode(v) << 1
}

func (v Variant) mask(s Square) uint64 {
	if v.packed() {
		return 1 << bitboard.Bit(v.mode(), int(s))
	}
	return 1 << (s - 1)
}

// square is the one at a bit of the 32-square bitboards.
func (v Variant) square(bit uint) Square { return Square(bitboard.Square(bitboard.Mode(v)<<1, bit)) }

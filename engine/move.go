package engine

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/damiera/damiera/engine/internal/bitboard"
)

// Move is a step or a whole capture. Moves can be compared with ==; two routes
// that capture the same pieces are two moves, except in international draughts,
// where they are one: see [Position.Routes]. The zero value is no move.
type Move struct {
	// packed is the whole move on the 32-square bitboards, and otherwise the captured squares.
	packed  bitboard.Move
	variant Variant
	// A move that is not packed has the first length squares of route as its path.
	length uint8
	route  [maxPath]uint8
}

// maxPath is more than any capture needs, and fills a Move to 32 bytes.
const maxPath = 22

// pathRoom holds the longest path of a packed move.
type pathRoom [bitboard.MaxJumps + 1]Square

// NewMove makes a move for [Definition.Moves], and does not check it. The path
// is the starting square and every landing square.
func (v Variant) NewMove(path, captured []Square) Move {
	m := Move{variant: v, length: uint8(len(path))}
	for i, s := range path {
		m.route[i] = uint8(s)
	}
	for _, s := range captured {
		m.packed |= bitboard.Move(v.mask(s))
	}
	return m
}

// From returns the square on which the move starts.
func (m Move) From() Square {
	if m.length > 0 {
		return Square(m.route[0])
	}
	return m.variant.square(m.packed.From())
}

// To returns the square on which the move ends.
func (m Move) To() Square {
	if m.length > 0 {
		return Square(m.route[m.length-1])
	}
	return m.variant.square(m.packed.To())
}

// IsCapture reports whether the move captures anything.
func (m Move) IsCapture() bool { return m.packed.Captured() != 0 || m.length > 0 && m.packed != 0 }

// Path returns the starting square and every square on which the piece lands.
func (m Move) Path() []Square { return m.appendPath(make([]Square, 0, m.packed.Jumps()+2)) }

func (m Move) appendPath(path []Square) []Square {
	if m.length > 0 {
		for _, s := range m.route[:m.length] {
			path = append(path, Square(s))
		}
		return path
	}
	path = append(path, m.From())
	at := int(m.packed.From())
	for jump := range m.packed.Jumps() - 1 {
		at += 2 * m.packed.Offset(jump)
		path = append(path, m.variant.square(uint(at)))
	}
	return append(path, m.To())
}

// Captured returns the squares of the captured pieces, in the order in which
// they are jumped.
func (m Move) Captured() []Square {
	if m.length > 0 {
		return m.capturedOnRoute()
	}
	captured := make([]Square, m.packed.Jumps())
	at := int(m.packed.From())
	for jump := range captured {
		offset := m.packed.Offset(jump)
		captured[jump] = m.variant.square(uint(at + offset))
		at += 2 * offset
	}
	return captured
}

// capturedOnRoute walks each leg of the path, since a flying king's prey may stand anywhere on it.
func (m Move) capturedOnRoute() []Square {
	v, left, captured := m.variant, uint64(m.packed), []Square{}
	for leg := range m.length - 1 {
		row, column := v.Coordinates(Square(m.route[leg]))
		toRow, toColumn := v.Coordinates(Square(m.route[leg+1]))
		for down, right := cmp.Compare(toRow, row), cmp.Compare(toColumn, column); row != toRow; row, column = row+down, column+right {
			if s, onBoard := v.SquareAt(row, column); onBoard && left&v.mask(s) != 0 {
				captured, left = append(captured, s), left&^v.mask(s)
			}
		}
	}
	return captured
}

// String writes the move with its full path, as 22-18 or 22x13x6.
func (m Move) String() string {
	if m.packed == 0 && m.length == 0 {
		return ""
	}
	separator := byte('-')
	if m.IsCapture() {
		separator = 'x'
	}
	var room pathRoom
	text := make([]byte, 0, 3*len(room))
	for i, s := range m.appendPath(room[:0]) {
		if i > 0 {
			text = append(text, separator)
		}
		text = strconv.AppendInt(text, int64(s), 10)
	}
	return string(text)
}

func compareMoves(a, b Move) int {
	if order := cmp.Compare(a.From(), b.From()); order != 0 {
		return order
	}
	var roomA, roomB pathRoom
	return slices.Compare(a.appendPath(roomA[:0]), b.appendPath(roomB[:0]))
}

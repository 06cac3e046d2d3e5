package engine

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/damiera/damiera/engine/internal/bitboard"
)

// Move is a step or a whole capture. Moves can be compared with ==; two routes
// that capture the same pieces are two moves. The zero value is no move.
type Move struct {
	packed  bitboard.Move
	variant Variant
}

// pathRoom holds the longest path.
type pathRoom [bitboard.MaxJumps + 1]Square

// From returns the square on which the move starts.
func (m Move) From() Square { return m.variant.square(m.packed.From()) }

// To returns the square on which the move ends.
func (m Move) To() Square { return m.variant.square(m.packed.To()) }

// IsCapture reports whether the move captures anything.
func (m Move) IsCapture() bool { return m.packed.Captured() != 0 }

// Path returns the starting square and every square on which the piece lands.
func (m Move) Path() []Square { return m.appendPath(make([]Square, 0, m.packed.Jumps()+2)) }

func (m Move) appendPath(path []Square) []Square {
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
	captured := make([]Square, m.packed.Jumps())
	at := int(m.packed.From())
	for jump := range captured {
		offset := m.packed.Offset(jump)
		captured[jump] = m.variant.square(uint(at + offset))
		at += 2 * offset
	}
	return captured
}

// String writes the move with its full path, as 22-18 or 22x13x6.
func (m Move) String() string {
	if m.packed == 0 {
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

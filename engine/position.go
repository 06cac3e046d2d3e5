package engine

import (
	"slices"

	"github.com/damiera/damiera/engine/internal/bitboard"
)

// Position is the pieces on the board, the side to move and the variant. It is
// an immutable value that can be compared with == and used as a map key.
type Position struct {
	board bitboard.Board
}

// usualMoves is room for the moves of any position short of a composed maze of
// captures, for which the slice grows.
const usualMoves = 64

func newPosition(v Variant, turn Color, white, black, kings uint64) Position {
	board := bitboard.Board{Own: white, Opp: black, Kings: kings, Mode: v.mode()}
	if turn == Black {
		board = board.Pass()
	}
	return Position{board}
}

// Variant returns the rules under which the position is played.
func (p Position) Variant() Variant { return Variant(p.board.Mode >> 1) }

// Turn returns the side to move.
func (p Position) Turn() Color {
	if p.board.Mode&bitboard.BlackToMove != 0 {
		return Black
	}
	return White
}

// At returns the piece on a square, or NoPiece.
func (p Position) At(s Square) Piece {
	if !p.Variant().HasSquare(s) {
		return NoPiece
	}
	mask := p.Variant().mask(s)
	white, black := p.board.Sides()
	switch {
	case white&p.board.Kings&mask != 0:
		return WhiteKing
	case white&mask != 0:
		return WhiteMan
	case black&p.board.Kings&mask != 0:
		return BlackKing
	case black&mask != 0:
		return BlackMan
	}
	return NoPiece
}

// Key returns a hash of the position, variant and turn included. It is the
// same in every version of this package, so it may be stored.
func (p Position) Key() uint64 {
	key := uint64(p.board.Mode)
	for _, set := range [...]uint64{p.board.Own, p.board.Opp, p.board.Kings} {
		key = scramble(scramble(key) ^ set)
	}
	return key
}

// scramble is one round of SplitMix64.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// LegalMoves returns every legal move, ordered by the squares of its path.
func (p Position) LegalMoves() []Move { return p.AppendMoves(make([]Move, 0, 12)) }

// AppendMoves appends what LegalMoves returns to buf. It does not allocate
// when buf has room, in Italian and English draughts.
func (p Position) AppendMoves(buf []Move) []Move {
	first := len(buf)
	if v := p.Variant(); v.packed() {
		var room [usualMoves]bitboard.Move
		for _, m := range p.board.AppendMoves(room[:0]) {
			buf = append(buf, Move{packed: m, variant: v})
		}
	} else {
		buf = append(buf, v.rules().Moves(p)...)
	}
	slices.SortFunc(buf[first:], compareMoves)
	return buf
}

// IsLegal reports whether m is one of the position's legal moves.
func (p Position) IsLegal(m Move) bool {
	if v := p.Variant(); !v.packed() {
		return slices.Contains(v.rules().Moves(p), m)
	}
	var room [usualMoves]bitboard.Move
	return m.variant == p.Variant() && m.length == 0 && slices.Contains(p.board.AppendMoves(room[:0]), m.packed)
}

// Routes returns every path by which m, one of the legal moves, can be made, its
// own first. Only a capture of international draughts has more than one.
func (p Position) Routes(m Move) [][]Square {
	if routes := p.Variant().rules().Routes; routes != nil && m.IsCapture() {
		return routes(p, m)
	}
	return [][]Square{m.Path()}
}

// EndingLimit returns the plies after which a game that has just reached the
// position is drawn, if it is an ending with a limit, and otherwise 0.
func (p Position) EndingLimit() int {
	if ending := p.Variant().rules().Ending; ending != nil {
		return ending(p)
	}
	return 0
}

func (p Position) canMove() bool {
	if v := p.Variant(); !v.packed() {
		return len(v.rules().Moves(p)) > 0
	}
	return p.board.CountSteps() != 0 || p.board.Jumpers() != 0
}

// Play returns the position after m, which must be one of its legal moves.
// [Game.Play] checks that; this does not.
func (p Position) Play(m Move) Position {
	if m.length == 0 {
		return Position{p.board.Play(m.packed)}
	}
	v, b, captured := p.Variant(), p.board, uint64(m.packed)
	from, to := v.mask(m.From()), v.mask(m.To())
	crowned := b.Kings&from != 0 || v.Crowns(p.Turn(), m.To())
	b.Own, b.Opp, b.Kings = b.Own&^from|to, b.Opp&^captured, b.Kings&^(from|captured)
	if crowned {
		b.Kings |= to
	}
	return Position{b.Pass()}
}

// Crowns reports whether m, one of the legal moves, makes a king of a man.
func (p Position) Crowns(m Move) bool {
	return !p.At(m.From()).IsKing() && p.Variant().Crowns(p.Turn(), m.To())
}

// reversible reports whether the position can come again after m.
func (p Position) reversible(m Move) bool {
	if m.length == 0 {
		return p.board.Reversible(m.packed)
	}
	return !m.IsCapture() && p.At(m.From()).IsKing()
}

// Perft counts the sequences of depth legal moves from the position, the usual
// check of a move generator.
func (p Position) Perft(depth int) (count uint64) {
	switch {
	case p.Variant().packed():
		return bitboard.Perft(p.board, depth)
	case depth < 1:
		return 1
	case p.Variant().rules().Perft != nil:
		return p.Variant().rules().Perft(p, depth)
	}
	for _, m := range p.Variant().rules().Moves(p) {
		count += p.Play(m).Perft(depth - 1)
	}
	return count
}

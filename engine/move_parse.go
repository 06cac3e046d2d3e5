package engine

import (
	"slices"
	"strings"

	"github.com/damiera/damiera/engine/internal/bitboard"
)

// maxMoveText is the longest text, in bytes, that is read as a move.
const maxMoveText = 64

// ParseMove returns the legal move that text names. The separators -, x, X and
// : are interchangeable, leading zeros and surrounding space are ignored, and
// landing squares may be left out as long as one move fits. Text is limited to
// 64 bytes. Any error is a [*MoveError].
func (p Position) ParseMove(text string) (Move, error) {
	var room pathRoom
	squares, rule := p.Variant().appendSquares(room[:0], text)
	if rule != "" {
		return Move{}, &MoveError{Variant: p.Variant(), Kind: Unreadable, Rule: rule, Text: clip(text), Moves: p.LegalMoves()}
	}
	var found [2]Move
	switch matches := p.appendMatches(found[:0], squares); len(matches) {
	case 1:
		return matches[0], nil
	case 0:
		rule, suggested := p.explainRefusal(slices.Clone(squares))
		return Move{}, &MoveError{Variant: p.Variant(), Kind: Illegal, Rule: rule, Text: clip(text), Moves: suggested}
	default:
		return Move{}, &MoveError{Variant: p.Variant(), Kind: Ambiguous, Rule: ruleAmbiguous, Text: clip(text), Moves: slices.Clone(matches)}
	}
}

// MatchMoves returns the legal moves that start on the first of the squares,
// end on the last and land on the others in order. A move with the full path
// of one of its routes given is returned alone.
func (p Position) MatchMoves(squares []Square) []Move { return p.appendMatches(nil, squares) }

func (p Position) appendMatches(matches []Move, squares []Square) []Move {
	if len(squares) < 2 {
		return matches
	}
	var moveRoom [usualMoves / 8]Move
	var room pathRoom
	for _, m := range p.appendMovesFrom(moveRoom[:0], squares[0]) {
		path := m.appendPath(room[:0])
		if slices.Equal(path, squares) {
			return append(matches[:0], m)
		}
		if abbreviates(squares, path) || p.fitsAnotherRoute(m, squares) {
			matches = append(matches, m)
		}
	}
	slices.SortFunc(matches, compareMoves)
	return matches
}

// fitsAnotherRoute need not look for a full path: where routes are merged, all
// legal captures are equally long, so a full path abbreviates no other.
func (p Position) fitsAnotherRoute(m Move, squares []Square) bool {
	return len(squares) > 2 && m.To() == squares[len(squares)-1] && p.Variant().rules().Routes != nil &&
		slices.ContainsFunc(p.Routes(m), func(route []Square) bool { return abbreviates(squares, route) })
}

// appendMovesFrom appends the legal moves of one piece, in no order.
func (p Position) appendMovesFrom(buf []Move, from Square) []Move {
	v := p.Variant()
	if !v.packed() {
		return append(buf, keepMoves(v.rules().Moves(p), func(m Move) bool { return m.From() == from })...)
	}
	var room [usualMoves]bitboard.Move
	for _, packed := range p.board.AppendMoves(room[:0]) {
		if v.square(packed.From()) == from {
			buf = append(buf, Move{packed: packed, variant: v})
		}
	}
	return buf
}

// abbreviates reports whether squares is path with some inner squares left out.
func abbreviates(squares, path []Square) bool {
	if squares[0] != path[0] || squares[len(squares)-1] != path[len(path)-1] {
		return false
	}
	wanted := squares[1 : len(squares)-1]
	for _, s := range path[1 : len(path)-1] {
		if len(wanted) > 0 && wanted[0] == s {
			wanted = wanted[1:]
		}
	}
	return len(wanted) == 0
}

// appendSquares reads a move's squares, or names the rule that text breaks.
func (v Variant) appendSquares(squares []Square, text string) ([]Square, string) {
	if len(text) > maxMoveText {
		return nil, ruleUnreadable
	}
	text = strings.TrimSpace(text)
	for {
		end := strings.IndexAny(text, "-xX:")
		if end < 0 {
			end = len(text)
		}
		square, ok := parseSquare(text[:end])
		if !ok {
			return nil, ruleUnreadable
		}
		squares = append(squares, square)
		if end == len(text) {
			break
		}
		text = text[end+1:]
	}
	if len(squares) < 2 {
		return nil, ruleUnreadable
	}
	if slices.ContainsFunc(squares, func(s Square) bool { return !v.HasSquare(s) }) {
		return nil, ruleNoSuchSquare
	}
	return squares, ""
}

// parseSquare reads a number of any size; the square may be off the board.
func parseSquare(digits string) (Square, bool) {
	const beyondAnyBoard = 100
	var square Square
	for _, digit := range []byte(digits) {
		if digit < '0' || digit > '9' {
			return 0, false
		}
		square = min(square*10+Square(digit-'0'), beyondAnyBoard)
	}
	return square, digits != ""
}

// clip makes a user's text fit to be quoted in an error.
func clip(text string) string {
	text = strings.TrimSpace(text)
	if len(text) > maxMoveText {
		text = text[:maxMoveText] + "…"
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

package engine

import (
	"slices"

	"github.com/damiera/damiera/engine/internal/bitboard"
)

// explainRefusal names the rule that a move breaks, given that no legal move
// fits its squares, and picks the legal moves to suggest.
func (p Position) explainRefusal(squares []Square) (rule string, suggested []Move) {
	legal := p.LegalMoves()
	switch piece := p.At(squares[0]); {
	case len(legal) == 0:
		return ruleNoLegalMoves, nil
	case piece == NoPiece:
		return ruleNoPiece, legal
	case piece.Color() != p.Turn():
		return ruleNotYourPiece, legal
	}
	if tried, ok := p.outrankedCapture(squares); ok {
		return brokenPriority(tried, p.board.Priority(legal[0].packed)), legal
	}
	if whole := keepMoves(legal, func(m Move) bool { return stopsShort(squares, m.Path()) }); whole != nil {
		return ruleCaptureUnfinished, whole
	}
	rule = p.firstFault(p.spellOut(squares))
	ofPiece := keepMoves(legal, func(m Move) bool { return m.From() == squares[0] })
	if ofPiece == nil || legal[0].IsCapture() {
		return rule, legal
	}
	return rule, ofPiece
}

// outrankedCapture finds the highest priority among the finished captures that
// fit the squares.
func (p Position) outrankedCapture(squares []Square) (highest bitboard.Priority, found bool) {
	for _, route := range p.board.AppendRoutes(nil, p.board.Jumpers()) {
		if abbreviates(squares, Move{route, p.Variant()}.Path()) {
			highest, found = max(highest, p.board.Priority(route)), true
		}
	}
	return highest, found
}

// stopsShort reports whether squares names only the beginning of path.
func stopsShort(squares, path []Square) bool {
	for length := 2; length < len(path); length++ {
		if abbreviates(squares, path[:length]) {
			return true
		}
	}
	return false
}

func keepMoves(moves []Move, keep func(Move) bool) []Move {
	var kept []Move
	for _, m := range moves {
		if keep(m) {
			kept = append(kept, m)
		}
	}
	return kept
}

// firstFault follows a full path and names the first rule that it breaks.
func (p Position) firstFault(path []Square) string {
	v, piece := p.Variant(), p.At(path[0])
	var jumped []Square
	for i, to := range path[1:] {
		from := path[i]
		fromRow, fromColumn := v.Coordinates(from)
		toRow, toColumn := v.Coordinates(to)
		distance := max(toRow-fromRow, fromRow-toRow)
		switch {
		case !piece.IsKing() && v.mask(from)&crowningRow(p.Turn()) != 0:
			return ruleCrowningEndsMove
		case distance == 0 || distance != max(toColumn-fromColumn, fromColumn-toColumn):
			return ruleNotDiagonal
		case !piece.IsKing() && (toRow > fromRow) != (p.Turn() == Black):
			return ruleManBackwards
		case distance > 2:
			return ruleTooFar
		case to != path[0] && p.At(to) != NoPiece:
			return ruleSquareOccupied
		case distance == 1 && len(path) > 2:
			return ruleOneStep
		case distance == 1:
			// A step with no fault of its own is refused for this reason alone.
			return ruleCaptureCompulsory
		}
		over, _ := v.SquareAt((fromRow+toRow)/2, (fromColumn+toColumn)/2)
		if rule := p.jumpFault(piece, over, jumped); rule != "" {
			return rule
		}
		jumped = append(jumped, over)
	}
	return ruleCaptureUnfinished
}

func (p Position) jumpFault(piece Piece, over Square, jumped []Square) string {
	switch prey := p.At(over); {
	case prey == NoPiece:
		return ruleTooFar
	case prey.Color() == p.Turn():
		return ruleOwnPieceJumped
	case slices.Contains(jumped, over):
		return ruleJumpedTwice
	case prey.IsKing() && !piece.IsKing() && p.Variant() == Italian:
		return ruleManTakesKing
	}
	return ""
}

// spellOut guesses the landing squares of a capture that was given by its ends,
// so that the fault found is the one the player made: the shortest series of
// jumps over enemy pieces, in any direction, that joins them.
func (p Position) spellOut(squares []Square) []Square {
	if len(squares) != 2 {
		return squares
	}
	v := p.Variant()
	reached := map[Square]bool{squares[0]: true}
	for queue := [][]Square{{squares[0]}}; len(queue) > 0; queue = queue[1:] {
		path := queue[0]
		row, column := v.Coordinates(path[len(path)-1])
		for _, d := range [...][2]int{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
			over, _ := v.SquareAt(row+d[0], column+d[1])
			to, onBoard := v.SquareAt(row+2*d[0], column+2*d[1])
			if !onBoard || reached[to] || p.board.Opp&v.mask(over) == 0 {
				continue
			}
			longer := append(slices.Clone(path), to)
			if to == squares[1] {
				return longer
			}
			if p.At(to) == NoPiece {
				reached[to] = true
				queue = append(queue, longer)
			}
		}
	}
	return squares
}

func crowningRow(c Color) uint64 {
	if c == Black {
		return bitboard.BottomRow
	}
	return bitboard.TopRow
}

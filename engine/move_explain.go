package engine

import (
	"slices"

	"github.com/damiera/damiera/engine/internal/bitboard"
)

// CheckPiece returns nil if a legal move starts on a square, and otherwise a
// [*MoveError] that says why none does.
func (p Position) CheckPiece(square Square) error {
	legal := p.LegalMoves()
	refusal := &MoveError{Variant: p.Variant(), Kind: Illegal, Text: square.String(), Moves: legal}
	switch {
	case !p.Variant().HasSquare(square):
		refusal.Kind, refusal.Rule = Unreadable, ruleNoSuchSquare
	case slices.ContainsFunc(legal, func(m Move) bool { return m.From() == square }):
		return nil
	default:
		if refusal.Rule = p.startFault(square, legal); refusal.Rule == "" {
			refusal.Rule = p.pieceFault(square, legal)
		}
	}
	return refusal
}

// startFault names the rule broken by any move from a square without a piece of the mover's.
func (p Position) startFault(square Square, legal []Move) string {
	switch piece := p.At(square); {
	case len(legal) == 0:
		return ruleNoLegalMoves
	case piece == NoPiece:
		return ruleNoPiece
	case piece.Color() != p.Turn():
		return ruleNotYourPiece
	}
	return ""
}

// pieceFault names the rule that holds a piece of the mover's where it is.
func (p Position) pieceFault(square Square, legal []Move) string {
	if !p.Variant().packed() {
		return p.definedFault([]Square{square}, legal, ruleBlocked)
	}
	if rule := p.priorityFault(legal, func(path []Square) bool { return path[0] == square }); rule != "" {
		return rule
	}
	if legal[0].IsCapture() {
		return ruleCaptureCompulsory
	}
	for to := Square(1); to.Valid(); to++ {
		if p.firstFault([]Square{square, to}) == ruleManTakesKing {
			return ruleManTakesKing
		}
	}
	return ruleBlocked
}

// explainRefusal names the rule that a move breaks, given that no legal move
// fits its squares, and picks the legal moves to suggest.
func (p Position) explainRefusal(squares []Square) (rule string, suggested []Move) {
	legal := p.LegalMoves()
	if rule = p.startFault(squares[0], legal); rule != "" {
		return rule, legal
	}
	if rule = p.priorityFault(legal, func(path []Square) bool { return abbreviates(squares, path) }); rule != "" {
		return rule, legal
	}
	begun := func(m Move) bool {
		return m.From() == squares[0] && slices.ContainsFunc(p.Routes(m), func(route []Square) bool { return stopsShort(squares, route) })
	}
	if whole := keepMoves(legal, begun); whole != nil {
		return ruleCaptureUnfinished, whole
	}
	if rule = p.priorityFault(legal, func(path []Square) bool { return stopsShort(squares, path) }); rule != "" {
		return rule, legal
	}
	if p.Variant().packed() {
		rule = p.firstFault(p.spellOut(squares))
	} else {
		rule = p.definedFault(squares, legal, ruleNotAllowed)
	}
	ofPiece := keepMoves(legal, func(m Move) bool { return m.From() == squares[0] })
	if ofPiece == nil || legal[0].IsCapture() {
		return rule, legal
	}
	return rule, ofPiece
}

// priorityFault names the priority on which the best of the finished captures
// that fit loses to the legal ones. It is empty if none fits.
func (p Position) priorityFault(legal []Move, fits func(path []Square) bool) string {
	if !p.Variant().packed() {
		return ""
	}
	var highest bitboard.Priority
	found := false
	for _, route := range p.board.AppendRoutes(nil, p.board.Jumpers()) {
		if fits(Move{packed: route, variant: p.Variant()}.Path()) {
			highest, found = max(highest, p.board.Priority(route)), true
		}
	}
	if !found {
		return ""
	}
	return brokenPriority(highest, p.board.Priority(legal[0].packed))
}

// definedFault asks a registered variant for the rule, and falls back on what holds in any.
func (p Position) definedFault(squares []Square, legal []Move, otherwise string) string {
	if explain := p.Variant().rules().Explain; explain != nil {
		if rule := explain(p, squares); rule != "" {
			return rule
		}
	}
	if !slices.ContainsFunc(legal, func(m Move) bool { return !m.IsCapture() }) {
		return ruleCaptureCompulsory
	}
	return otherwise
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
		case !piece.IsKing() && v.Crowns(p.Turn(), from):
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

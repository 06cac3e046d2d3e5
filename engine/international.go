package engine

import (
	"math/bits"
	"slices"

	"github.com/damiera/damiera/engine/internal/board10"
)

var _ = Register(International, Definition{
	Name: "international", GameType: 20, BoardSize: 10, StartRows: 4, FirstMover: White,
	Draws: DrawRules{Repetitions: 3, MoveRule: NoProgress}, MoveRuleLimit: board10.CountLimit,
	Moves: internationalMoves, Routes: internationalRoutes, Explain: internationalFault,
	Ending: func(p Position) int { return board10.Ending(p.board) },
	Perft:  func(p Position, depth int) uint64 { return board10.Perft(p.board10(), depth) },
	Rulebook: []Chapter{
		{"moving", []Lesson{
			{"man", "W:W33:B8", Exercise{"W:W8,38:B16", "8-2 8-3", "8-12 8-13"}},
			{"flying_king", "W:WK42:B2", Exercise{"W:WK41:B16", "41-5", ""}},
		}},
		{"capturing", []Lesson{
			{"capture_backwards", "W:W28,45:B8,33", Exercise{"W:W23,42:B9,29", "23x34", "23-18 23-19 42-37 42-38"}},
			{"multiple", "W:W38:B3,23,33", Exercise{"W:W43:B4,28,29,38", "43x32x23x34", ""}},
			{"flying_capture", "W:WK46:B1,23", Exercise{"W:WK46:B7,25,32", "46x23x1", "46x28 46x19 46x14 46x10 46x5"}},
			{"majority", "W:W38:B23,K32,33", Exercise{"W:W22,K36,40:B24,K31,34", "40x29x20", "36x27"}},
			{"passing_far_row", "W:W13:B7,8,25", Exercise{"W:W11,25:B7,8,10,20", "25x14x5", ""}},
			{"taken_pieces_block", "W:WK47:B18,19,28,33", Exercise{"W:W26,K28:B12,19,21,37", "26x17x8", "28x14x41"}},
		}},
	},
})

func (p Position) board10() board10.Board {
	b := p.board
	return board10.Board{Own: board10.Unpack(b.Own), Opp: board10.Unpack(b.Opp), Kings: board10.Unpack(b.Kings), Mode: b.Mode}
}

// internationalMoves gives each capture the first of its routes.
func internationalMoves(p Position) []Move {
	b := p.board10()
	var room [usualMoves]board10.Move
	found := b.AppendMoves(room[:0])
	moves := make([]Move, len(found))
	for i, m := range found {
		from, to := board10.Square(m.From()), board10.Square(m.To())
		moves[i] = International.NewMove([]Square{Square(from), Square(to)}, nil)
		if prey := board10.Captured(m); prey != 0 {
			b.Walk(from, prey, func(route []int, taken uint64) bool {
				if taken != prey || route[len(route)-1] != to {
					return true
				}
				moves[i] = International.NewMove(squaresOf(route), squaresIn(prey))
				return false
			})
		}
	}
	return moves
}

func internationalRoutes(p Position, m Move) (routes [][]Square) {
	prey := board10.Unpack(uint64(m.packed))
	p.board10().Walk(int(m.From()), prey, func(route []int, taken uint64) bool {
		if taken == prey && route[len(route)-1] == int(m.To()) {
			routes = append(routes, squaresOf(route))
		}
		return true
	})
	return routes
}

func squaresOf(numbers []int) []Square {
	squares := make([]Square, len(numbers))
	for i, number := range numbers {
		squares[i] = Square(number)
	}
	return squares
}

func squaresIn(set uint64) (squares []Square) {
	for ; set != 0; set &= set - 1 {
		squares = append(squares, Square(board10.Square(uint(bits.TrailingZeros64(set)))))
	}
	return squares
}

// internationalFault is asked only about squares that begin no legal capture,
// so a series of sound jumps that fits them takes too few pieces.
func internationalFault(p Position, squares []Square) string {
	b := p.board10()
	fits := false
	b.Walk(int(squares[0]), b.Opp, func(route []int, _ uint64) bool {
		fits = len(squares) == 1 || route[len(route)-1] == int(squares[len(squares)-1]) && abbreviates(squares, squaresOf(route))
		return !fits
	})
	if fits {
		return ruleMostPieces
	}
	var jumped []Square
	for i, to := range squares[1:] {
		over, rule := p.flyingLeg(squares[0], squares[i], to, jumped)
		switch {
		case len(squares) == 2 && b.Jumpers() != 0 && (rule == ruleNotDiagonal || rule == ruleManTooFar):
			return "" // These may be the ends of a capture that the player only thought was there.
		case rule != "":
			return rule
		case over == 0 && len(squares) > 2:
			return ruleOneStep
		}
		jumped = append(jumped, over)
	}
	return ""
}

// flyingLeg follows the piece that began on start from one square to the next.
// It returns the piece that it jumps, if any, or the rule that it breaks.
func (p Position) flyingLeg(start, from, to Square, jumped []Square) (over Square, rule string) {
	v, king := p.Variant(), p.At(start).IsKing()
	row, column := v.Coordinates(from)
	toRow, toColumn := v.Coordinates(to)
	distance := max(toRow-row, row-toRow)
	switch {
	case distance == 0 || distance != max(toColumn-column, column-toColumn):
		return 0, ruleNotDiagonal
	case !king && distance == 1 && jumped == nil && (toRow > row) != (p.Turn() == Black):
		return 0, ruleManStepsForwards
	case !king && distance > 2:
		return 0, ruleManTooFar
	case to != start && p.At(to) != NoPiece:
		return 0, ruleSquareOccupied
	}
	for n := 1; n < distance; n++ {
		s, _ := v.SquareAt(row+n*(toRow-row)/distance, column+n*(toColumn-column)/distance)
		switch {
		case s == start || p.At(s) == NoPiece:
		case p.At(s).Color() == p.Turn():
			return 0, ruleOwnPieceJumped
		case slices.Contains(jumped, s):
			return 0, ruleJumpedTwice
		case over != 0:
			return 0, ruleTwoAtOnce
		default:
			over = s
		}
	}
	if !king && distance == 2 && over == 0 {
		return 0, ruleManTooFar
	}
	return over, ""
}

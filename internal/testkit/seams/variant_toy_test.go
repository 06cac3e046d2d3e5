package seams

import (
	"slices"

	"github.com/damiera/damiera/engine"
)

// toyVariant is all that the program is told of a game on 50 squares, in which Black starts. Men step and
// capture forwards, kings fly, and a move captures one piece at most, and need not.
var toyVariant = engine.Register(99, engine.Definition{
	Name: "toy", GameType: 99, BoardSize: 10, StartRows: 2, FirstMover: engine.Black, Moves: toyVariantMoves,
	Draws: engine.DrawRules{Repetitions: 3, MoveRule: engine.NoProgress}, MoveRuleLimit: 50,
	Rulebook: []engine.Chapter{{Key: "moving", Lessons: []engine.Lesson{{Key: "king", FEN: "W:WK46:B37,41"}, {Key: "man", FEN: "W:W50:B1"}}}},
})

func toyVariantMoves(p engine.Position) (moves []engine.Move) {
	v := p.Variant()
	for from := engine.Square(1); v.HasSquare(from); from++ {
		piece := p.At(from)
		if piece == engine.NoPiece || piece.Color() != p.Turn() {
			continue
		}
		for _, way := range [][2]int{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
			if piece.IsKing() || (way[0] < 0) == (p.Turn() == engine.White) {
				moves = slices.Concat(moves, toyMovesAlong(p, from, way[0], way[1]))
			}
		}
	}
	return moves
}

func toyMovesAlong(p engine.Position, from engine.Square, down, right int) (moves []engine.Move) {
	v := p.Variant()
	row, column := v.Coordinates(from)
	var prey []engine.Square
	for n := 1; p.At(from).IsKing() || n <= 1+len(prey); n++ {
		to, onBoard := v.SquareAt(row+n*down, column+n*right)
		switch {
		case onBoard && p.At(to) == engine.NoPiece:
			moves = append(moves, v.NewMove([]engine.Square{from, to}, prey))
		case onBoard && prey == nil && p.At(to).Color() != p.Turn():
			prey = []engine.Square{to}
		default:
			return moves
		}
	}
	return moves
}

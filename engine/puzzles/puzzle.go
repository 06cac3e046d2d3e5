// Package puzzles finds combinations in games, and holds those that are shipped.
//
// In a puzzle the solver has exactly one good move at each turn, and against the
// best defence ends ahead in material, or wins. Like package engine it reads no
// clock: searches are bounded by nodes, so the same games give the same puzzles.
package puzzles

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"github.com/damiera/damiera/engine"
)

// A Puzzle is a position and the one way to win it.
type Puzzle struct {
	// Position has the solver to move.
	Position engine.Position
	// Solution has the moves of both sides. The first and the last are the solver's.
	Solution []engine.Move
	// Ply is the number of moves played before it in its game; 0 in a shipped one.
	Ply int
	// Rating is a first guess at its difficulty, from its shape alone.
	Rating int
}

func newPuzzle(position engine.Position, solution []engine.Move, ply int) Puzzle {
	p := Puzzle{Position: position, Solution: solution, Ply: ply}
	p.Rating = p.guessRating()
	return p
}

// Key names the puzzle in twelve hexadecimal digits. It is the same in every
// version, and for the same position with the colours swapped.
func (p Puzzle) Key() string {
	v := p.Position.Variant()
	board := []byte(v.String())
	for s := engine.Square(1); v.HasSquare(s); s++ {
		mark := byte('.')
		if piece := p.Position.At(p.asWhite(s)); piece != engine.NoPiece {
			if mark = 'o'; piece.Color() == p.Position.Turn() {
				mark = 's'
			}
			if piece.IsKing() {
				mark -= 'a' - 'A'
			}
		}
		board = append(board, mark)
	}
	sum := sha256.Sum256(board)
	return hex.EncodeToString(sum[:6])
}

// Shape is equal for puzzles of one variant that are solved by the same moves,
// whatever else stands on the board and whichever side plays them.
func (p Puzzle) Shape() string {
	var squares []byte
	for _, m := range p.Solution {
		squares = append(squares, byte(p.asWhite(m.From())), byte(p.asWhite(m.To())))
	}
	return string(squares)
}

// asWhite turns the board round if the solver is Black.
func (p Puzzle) asWhite(s engine.Square) engine.Square {
	if p.Position.Turn() == engine.White {
		return s
	}
	return p.Position.Variant().LastSquare() + 1 - s
}

// positions returns the puzzle's position, and the one after each move.
func (p Puzzle) positions() []engine.Position { return positionsOf(p.Position, p.Solution) }

func positionsOf(start engine.Position, moves []engine.Move) []engine.Position {
	positions := []engine.Position{start}
	for i, m := range moves {
		positions = append(positions, positions[i].Play(m))
	}
	return positions
}

// guessRating counts what makes a combination hard to see: its length, the
// choices on the way, and a move that forces nothing.
func (p Puzzle) guessRating() int {
	const easiest, hardest, aPly, aChoice, anAlternative, quiet = 700, 2400, 60, 140, 15, 250
	rating := easiest + aPly*(len(p.Solution)-minPlies)
	for ply, position := range p.positions()[:len(p.Solution)] {
		if moves := len(position.LegalMoves()); ply%2 == 0 && moves > 1 {
			rating += aChoice + anAlternative*min(moves, 12)
		}
	}
	if slices.Contains(p.Themes(), QuietMove) {
		rating += quiet
	}
	return min(rating, hardest)
}

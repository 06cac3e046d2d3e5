package apptest

import (
	"github.com/damiera/damiera/engine"
	tactics "github.com/damiera/damiera/engine/puzzles"
)

// A Puzzle is a shipped one, with what a solver is not told.
type Puzzle struct {
	Path     string
	Solution []string
	// Wrong is a legal first move that does not solve it.
	Wrong string
}

// Puzzle looks up the shipped puzzle that has an id.
func (s *Site) Puzzle(id string) Puzzle {
	s.T.Helper()
	for _, variant := range engine.Variants() {
		for _, p := range tactics.Shipped(variant) {
			if p.Key() != id {
				continue
			}
			for _, move := range p.Position.LegalMoves() {
				if p.Position.Play(move) != p.Position.Play(p.Solution[0]) {
					return Puzzle{"/puzzles/" + id, p.Moves(), move.String()}
				}
			}
		}
	}
	s.T.Fatalf("no shipped puzzle with a choice has the id %s", id)
	return Puzzle{}
}

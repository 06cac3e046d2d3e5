package puzzles

import (
	"embed"
	"fmt"
	"strings"
	"sync"

	"github.com/damiera/damiera/engine"
)

// sets has a file for each variant that has puzzles, with one a line, as [Puzzle.String] writes it.
//
//go:embed sets
var sets embed.FS

// shipped holds the sets that have been read, by variant.
var shipped sync.Map

// Shipped returns a variant's puzzles, which our engine mined from its own
// games. They are read on first use. The caller must not change them.
func Shipped(v engine.Variant) []Puzzle {
	read, _ := shipped.LoadOrStore(v, sync.OnceValue(func() []Puzzle { return readSet(v) }))
	return read.(func() []Puzzle)()
}

func readSet(v engine.Variant) (set []Puzzle) {
	text, err := sets.ReadFile("sets/" + v.String() + ".tsv")
	if err != nil {
		return nil
	}
	for line := range strings.Lines(string(text)) {
		p, err := Parse(v, line)
		if err != nil {
			panic(fmt.Sprintf("shipped %s puzzle %q: %v", v, line, err))
		}
		set = append(set, p)
	}
	return set
}

// String writes the position as a FEN, a tab, and the solution.
func (p Puzzle) String() string { return p.Position.FEN() + "\t" + strings.Join(p.Moves(), " ") }

// Moves writes the solution, with full paths.
func (p Puzzle) Moves() []string {
	moves := make([]string, len(p.Solution))
	for i, m := range p.Solution {
		moves[i] = m.String()
	}
	return moves
}

// Parse reads what [Puzzle.String] wrote. It checks that the moves are legal, not that they are good.
func Parse(v engine.Variant, text string) (Puzzle, error) {
	fen, moves, _ := strings.Cut(text, "\t")
	start, err := engine.ParseFEN(v, fen)
	if err != nil {
		return Puzzle{}, err
	}
	var solution []engine.Move
	position := start
	for word := range strings.FieldsSeq(moves) {
		m, err := position.ParseMove(word)
		if err != nil {
			return Puzzle{}, err
		}
		solution, position = append(solution, m), position.Play(m)
	}
	if len(solution)%2 == 0 {
		return Puzzle{}, fmt.Errorf("a solution of %d plies does not end with the solver's move", len(solution))
	}
	return newPuzzle(start, solution, 0), nil
}

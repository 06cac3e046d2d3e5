package puzzles

import (
	"slices"

	"github.com/damiera/damiera/engine"
)

// Theme is a kind of puzzle. One puzzle may be of several.
type Theme string

// The themes.
const (
	Sacrifice       Theme = "sacrifice"        // the solver is behind on the way
	MultipleCapture Theme = "multiple_capture" // one move of the solver's takes three pieces or more
	Crowning        Theme = "crowning"         // the solver crowns a man
	KingCapture     Theme = "king_capture"     // the solver takes a king
	QuietMove       Theme = "quiet_move"       // a move of the solver's neither takes nor gives a piece
	Opening         Theme = "opening"          // five sixths of the pieces are on the board
	Endgame         Theme = "endgame"          // two fifths of them are, or fewer
	Win             Theme = "win"              // the solution ends the game
	Short           Theme = "short"            // two moves of the solver's
	Long            Theme = "long"             // four or more
)

// Themes lists them all.
func Themes() []Theme {
	return []Theme{Sacrifice, MultipleCapture, Crowning, KingCapture, QuietMove, Opening, Endgame, Win, Short, Long}
}

// Themes returns those of the puzzle, in the order of [Themes].
func (p Puzzle) Themes() []Theme {
	positions, solver := p.positions(), p.Position.Turn()
	pieces, all := materialOf(p.Position, solver).pieces, 2*p.Position.Variant().MaxPieces()
	has := map[Theme]bool{
		Opening: 6*pieces >= 5*all, Endgame: 5*pieces <= 2*all, Win: over(positions[len(p.Solution)]),
		Short: len(p.Solution) == minPlies, Long: len(p.Solution) >= 7,
	}
	note := func(theme Theme, met bool) { has[theme] = has[theme] || met }
	for ply := 0; ply < len(p.Solution); ply += 2 {
		before, m := positions[ply], p.Solution[ply]
		note(Sacrifice, materialOf(before, solver).count < materialOf(p.Position, solver).count)
		note(MultipleCapture, len(m.Captured()) >= 3)
		note(Crowning, before.Crowns(m))
		note(KingCapture, slices.ContainsFunc(m.Captured(), func(s engine.Square) bool { return before.At(s).IsKing() }))
		note(QuietMove, !m.IsCapture() && ply+1 < len(p.Solution) && !p.Solution[ply+1].IsCapture())
	}
	return slices.DeleteFunc(Themes(), func(theme Theme) bool { return !has[theme] })
}

package puzzles_test

import (
	"testing"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/engine/puzzles"
)

func TestEachVariantShipsAThousandDistinctPuzzles(t *testing.T) {
	for _, v := range engine.Variants() {
		keys, themes := map[string]bool{}, map[puzzles.Theme]int{}
		for _, p := range puzzles.Shipped(v) {
			keys[p.Key()] = true
			for _, theme := range p.Themes() {
				themes[theme]++
			}
			if len(p.Position.LegalMoves()) < 2 || len(p.Solution) < 3 {
				t.Errorf("%s: nothing to find in %s", v, p)
			}
		}
		if computer.Plays(v) && (len(keys) < 1000 || len(keys) != len(puzzles.Shipped(v))) {
			t.Errorf("%s: %d distinct puzzles among %d", v, len(keys), len(puzzles.Shipped(v)))
		}
		t.Log(v, themes)
	}
}

// The lab's confirm command does this for all of them.
func TestASampleOfTheShippedPuzzlesHolds(t *testing.T) {
	for _, v := range engine.Variants() {
		var player computer.Player
		for set, i := puzzles.Shipped(v), 0; i < len(set); i += 250 {
			if err := puzzles.Confirm(t.Context(), &player, set[i], 4*puzzles.Nodes); err != nil {
				t.Errorf("%s %s: %v", v, set[i], err)
			}
		}
	}
}

package match

import (
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/openings"
)

// deckOf returns a variant's openings. For one without tables they are all the
// positions after three plies in which nothing has been offered for capture.
func deckOf(v engine.Variant) ([]openings.Opening, error) {
	if len(openings.Tables(v)) > 0 {
		return openings.Select(v)
	}
	var deck []openings.Opening
	seen := map[engine.Position]bool{}
	var extend func(p engine.Position, line [3]engine.Move, ply int)
	extend = func(p engine.Position, line [3]engine.Move, ply int) {
		moves := p.LegalMoves()
		if seen[p] || len(moves) == 0 || moves[0].IsCapture() {
			return
		}
		seen[p] = true
		if ply == len(line) {
			deck = append(deck, openings.Opening{Number: len(deck) + 1, Moves: line})
			return
		}
		for _, line[ply] = range moves {
			extend(p.Play(line[ply]), line, ply+1)
		}
	}
	extend(v.Start(), [3]engine.Move{}, 0)
	return deck, nil
}

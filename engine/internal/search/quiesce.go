package search

import "github.com/damiera/damiera/engine/internal/bitboard"

// quiescencePlies is more than the captures left in any game, plus one step.
const quiescencePlies = 26

// quiesce plays out the pending captures before it evaluates. With parry, a side
// that is threatened with a capture also has to show its answer, once.
func (s *Searcher) quiesce(b bitboard.Board, ply, alpha, beta int, parry bool) int {
	s.nodes++
	if s.inTables(b) {
		return s.probe(b, ply)
	}
	here := &s.path[ply]
	var moves []bitboard.Move
	switch jumpers := b.Jumpers(); {
	case jumpers == 0 && b.CountSteps() == 0:
		return ply - Win
	case s.limits.Hasty:
		return s.evaluate(b, ply)
	case jumpers != 0:
		moves = b.AppendCaptures(here.moves[:0], jumpers)
	case parry && b.Pass().Jumpers() != 0:
		moves, parry = b.AppendSteps(here.moves[:0]), false
	default:
		return s.evaluate(b, ply)
	}
	best := -infinity
	for _, m := range moves {
		best = max(best, -s.quiesce(s.enter(b, ply, m), ply+1, -beta, -max(alpha, best), parry))
		if best >= beta {
			break
		}
	}
	return best
}

package search

import (
	"math"

	"github.com/damiera/damiera/engine/internal/bitboard"
	"github.com/damiera/damiera/engine/internal/board10"
)

// Margins of the forward pruning, in points for each ply of depth.
const (
	futilityMargin = 50
	futilityDepth  = 4
	probeMargin    = 10
	probeBase      = 30
)

// reductions is how many plies shallower a step is tried, by depth and by its
// place in the move order.
var reductions = func() (table [64][32]int8) {
	for depth := 2; depth < len(table); depth++ {
		for place := 1; place < len(table[depth]); place++ {
			table[depth][place] = int8(0.6 + math.Log(float64(depth))*math.Log(float64(place+1))/2.4)
		}
	}
	return table
}()

// enter plays m and records it as the next ply of the current line.
func (s *Searcher) enter(b bitboard.Board, ply int, m bitboard.Move) bitboard.Board {
	if s.wide {
		return s.enterWide(board10.Board(b), ply, m)
	}
	here, next := &s.path[ply], &s.path[ply+1]
	next.reversible, next.count, next.arrival = 0, 0, kind(m)
	if b.Kings != 0 {
		if b.Reversible(m) {
			next.reversible = here.reversible + 1
		}
		if s.game.Counting.Counts(b, m) {
			next.count = here.count + 1
		}
	}
	return b.Play(m)
}

// search is a fail-soft principal-variation search. Its result means nothing
// once s.stopped is set.
func (s *Searcher) search(b bitboard.Board, ply, depth, alpha, beta int) int {
	here := &s.path[ply]
	here.key, here.lineLength = hash(b), 0
	if s.drawn(b, ply) {
		return 0
	}
	if depth <= 0 || ply >= maxPly-quiescencePlies || s.inTables(b) {
		if s.wide {
			return s.quiesceWide(board10.Board(b), ply, alpha, beta, !s.limits.Plain)
		}
		return s.quiesce(b, ply, alpha, beta, !s.limits.Plain)
	}
	if s.nodes++; s.nodes >= s.nextPoll && s.poll() {
		return 0
	}
	if Win-ply <= alpha {
		return alpha
	}
	scouting := beta-alpha == 1
	stored, found := s.table.find(here.key)
	var bestEnds uint
	if found {
		bestEnds = uint(stored.ends)
		score := shift(int(stored.score), -ply)
		// Near the end of a count a score depends on more than the position.
		if scouting && int(stored.depth) >= depth && stored.settles(score, alpha, beta) &&
			here.count+depth < s.countLimit-8 && (here.countdown == 0 || int(here.countdown) > depth) {
			return score
		}
	}
	var jumpers uint64
	if s.wide {
		jumpers = board10.Board(b).Jumpers()
	} else {
		jumpers = b.Jumpers()
	}
	if scouting && jumpers == 0 && !s.limits.Plain {
		if score, ok := s.prune(b, ply, depth, beta); ok {
			return score
		}
	}
	moves := here.moves[:0]
	switch {
	case s.wide && jumpers != 0:
		moves = board10.Board(b).AppendCaptures(moves, jumpers)
	case s.wide:
		moves = board10.Board(b).AppendSteps(moves)
	case jumpers != 0:
		moves = b.AppendCaptures(moves, jumpers)
	default:
		moves = b.AppendSteps(moves)
	}
	if len(moves) == 0 {
		return ply - Win
	}
	score, best := s.searchMoves(b, ply, depth, alpha, beta, moves, bestEnds, jumpers == 0)
	if s.stopped {
		return 0
	}
	result := entry{uint32(here.key), int16(shift(score, ply)), uint16(best.Ends()), int8(depth), exact, s.table.age}
	if score >= beta {
		result.bound = atLeast
	} else if score <= alpha {
		result.bound, result.ends = atMost, uint16(bestEnds)
	}
	*stored = result
	return score
}

// prune reports a score for a position so good that a full search would almost
// surely refute the line.
func (s *Searcher) prune(b bitboard.Board, ply, depth, beta int) (score int, ok bool) {
	if beta >= maxEvaluation || beta <= -maxEvaluation {
		return 0, false
	}
	if depth <= futilityDepth {
		switch wide := board10.Board(b); {
		case !s.wide && b.Pass().Jumpers() == 0 && b.CountSteps() >= 2:
			score = s.evaluate(b, ply)
		case s.wide && wide.Pass().Jumpers() == 0 && wide.CountSteps() >= 2:
			score = s.evaluateWide(b, ply)
		default:
			return 0, false
		}
		return (score + beta) / 2, score-futilityMargin*depth >= beta
	}
	margin := probeBase + probeMargin*depth
	score = s.search(b, ply, depth*2/5, beta+margin-1, beta+margin)
	if score >= maxEvaluation {
		return score, true
	}
	return score - margin, score >= beta+margin
}

func (s *Searcher) searchMoves(
	b bitboard.Board, ply, depth, alpha, beta int, moves []bitboard.Move, first uint, steps bool,
) (bestScore int, best bitboard.Move) {
	ranks := s.rank(b, ply, moves, first, steps)
	scouting := beta-alpha == 1
	nextDepth := depth - 1
	if len(moves) == 1 && !steps && !s.limits.Plain {
		nextDepth = depth // a forced capture costs nothing to see through
	}
	bestScore = -infinity
	for i := range moves {
		bringForward(moves, ranks, i)
		next := s.enter(b, ply, moves[i])
		score := alpha + 1
		if i > 0 {
			reduction := 0
			if steps && !s.limits.Plain {
				reduction = reduce(depth, i, ranks[i], scouting)
			}
			score = -s.search(next, ply+1, nextDepth-reduction, -alpha-1, -alpha)
			if score > alpha && reduction > 0 {
				score = -s.search(next, ply+1, nextDepth, -alpha-1, -alpha)
			}
		}
		if i == 0 || score > alpha && score < beta {
			score = -s.search(next, ply+1, nextDepth, -beta, -alpha)
		}
		if s.stopped {
			break
		}
		if score <= bestScore {
			continue
		}
		bestScore, best = score, moves[i]
		if score >= beta {
			if steps {
				s.reward(b, ply, depth, moves[:i+1])
			}
			break
		}
		if score > alpha {
			alpha = score
			s.extendLine(ply, best)
		}
	}
	return bestScore, best
}

func reduce(depth, place int, rank int32, scouting bool) int {
	reduction := int(reductions[min(depth, 63)][min(place, 31)]) - int(rank)/maxHistory
	if !scouting {
		reduction--
	}
	return max(min(reduction, depth-1), 0)
}

// extendLine makes the best line from a ply m followed by that of the next ply.
func (s *Searcher) extendLine(ply int, m bitboard.Move) {
	here, next := &s.path[ply], &s.path[ply+1]
	here.line[0] = m
	here.lineLength = 1 + copy(here.line[1:], next.line[:next.lineLength])
}

package search

import (
	"math/rand/v2"

	"github.com/damiera/damiera/engine/internal/bitboard"
)

const (
	aspirationDepth  = 5
	aspirationWindow = 16
	// repetitionCost steers the side that is ahead away from positions it has
	// already been in, well before they would draw.
	repetitionCost = 24
)

type rootMove struct {
	move bitboard.Move
	// bias is added to the move's score when it is compared with the others.
	bias    int
	repeats bool
}

// Search returns the best move that it finds within the limits. The first
// iteration always finishes, so a move comes back however tight they are.
func (s *Searcher) Search(game Game, limits Limits) Result {
	s.prepare(game, limits)
	if len(s.root) == 0 {
		return Result{Score: -Win}
	}
	lastDepth := maxDepth
	if limits.Depth > 0 {
		lastDepth = min(limits.Depth, maxDepth)
	}
	if s.inTables(game.Board) || len(s.root) == 1 && !limits.Score {
		lastDepth = 1
	}
	var result Result
	steady := 0
	for depth := 1; depth <= lastDepth; depth++ {
		previous := s.root[0].move
		score := s.aspire(depth, result.Score)
		if s.stopped {
			break
		}
		result.Score, result.Depth = score-biasOf(s.root[0], score), depth
		s.avoidRepeating(result.Score)
		if steady++; s.root[0].move != previous {
			steady = 0
		}
		s.nextPoll = min(s.nextPoll, s.nodes+pollInterval)
		if s.enough(result, steady) {
			break
		}
	}
	result.Line, result.Nodes = s.line, s.nodes
	return result
}

func (s *Searcher) prepare(game Game, limits Limits) {
	s.game, s.limits = game, limits
	s.nodes, s.nextPoll, s.stopped = 0, 1<<30, false
	s.table.age++
	top := &s.path[0]
	top.key, top.reversible, top.count, top.arrival = hash(game.Board), len(game.Earlier), game.Count, 0
	top.countdown = game.countdown()
	s.seen = append(s.seen[:0], top.key)
	for _, b := range game.Earlier {
		s.seen = append(s.seen, hash(b))
	}
	s.root = s.root[:0]
	var random rand.PCG
	random.Seed(limits.Seed, top.key)
	for _, m := range game.AppendMoves(top.moves[:0]) {
		if limits.Only == 0 || m == limits.Only {
			bias := int(random.Uint64() % uint64(limits.Variety+1))
			s.root = append(s.root, rootMove{m, bias, s.occurrences(hash(s.enter(game.Board, 0, m))) > 0})
		}
	}
}

// enough decides whether another iteration is worth starting. steady is the
// number of iterations for which the best move has stood.
func (s *Searcher) enough(r Result, steady int) bool {
	if plies := Win - max(r.Score, -r.Score); plies <= Win-Forced && r.Depth >= min(plies+2, 24) {
		return true
	}
	l := &s.limits
	if l.Nodes > 0 && s.nodes >= l.Nodes*2/3 {
		return true
	}
	// An unfinished iteration is of use only if it changes the choice.
	return l.Time > 0 && steady >= 6 && l.Elapsed() >= l.Time*4/5
}

// aspire searches in a narrow window round the last score, widening on failure.
func (s *Searcher) aspire(depth, guess int) int {
	alpha, beta, width := -infinity, infinity, aspirationWindow
	if depth >= aspirationDepth && guess > -maxEvaluation && guess < maxEvaluation {
		alpha, beta = guess-width, guess+width
	}
	for {
		score := s.searchRoot(depth, alpha, beta)
		width *= 2
		switch {
		case s.stopped || score > alpha && score < beta:
			return score
		case score <= alpha:
			alpha = max(score-width, -infinity)
		default:
			beta = min(score+width, infinity)
		}
	}
}

// searchRoot keeps the best move first in s.root, and its line in s.line.
func (s *Searcher) searchRoot(depth, alpha, beta int) int {
	best := -infinity
	for i, candidate := range s.root {
		next := s.enter(s.game.Board, 0, candidate.move)
		score := alpha + 1
		if i > 0 {
			reduction := 0
			if depth > 3 && i > 1 && !s.limits.Plain {
				reduction = 1
			}
			score = s.searchCandidate(candidate, next, depth-1-reduction, alpha, alpha+1)
		}
		if score > alpha {
			score = s.searchCandidate(candidate, next, depth-1, alpha, beta)
		}
		if s.stopped {
			break
		}
		best = max(best, score)
		if score > alpha {
			alpha = score
			copy(s.root[1:i+1], s.root[:i])
			s.root[0] = candidate
			s.extendLine(0, candidate.move)
			s.line = append(s.line[:0], s.path[0].line[:s.path[0].lineLength]...)
		}
		if score >= beta {
			break
		}
	}
	return best
}

// searchCandidate returns a root move's score with its bias.
func (s *Searcher) searchCandidate(candidate rootMove, next bitboard.Board, depth, alpha, beta int) int {
	score := -s.search(next, 1, depth, biasOf(candidate, beta)-beta, biasOf(candidate, alpha)-alpha)
	return score + biasOf(candidate, score)
}

// biasOf leaves known results alone. The bias is far smaller than the gap
// between them and the guesses.
func biasOf(candidate rootMove, score int) int {
	if max(score, -score) > (maxEvaluation+likelyWin)/2 {
		return 0
	}
	return candidate.bias
}

// avoidRepeating charges for the moves that repeat, once the side is seen to be ahead.
func (s *Searcher) avoidRepeating(score int) {
	if score <= 2*repetitionCost {
		return
	}
	for i := range s.root {
		if candidate := &s.root[i]; candidate.repeats {
			candidate.bias, candidate.repeats = candidate.bias-repetitionCost, false
		}
	}
}

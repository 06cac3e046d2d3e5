package search

import (
	"github.com/damiera/damiera/engine/internal/bitboard"
	"github.com/damiera/damiera/engine/internal/board10"
	"github.com/damiera/damiera/engine/internal/network"
)

// These are the parts of the search that differ on the 10×10 board. The rest
// reaches them by a test that goes the same way throughout a search.

// Wide reports whether the game is on the 10×10 board.
func (g *Game) Wide() bool { return g.Board.Mode&board10.Mode != 0 }

// AppendMoves appends the legal moves.
func (g *Game) AppendMoves(moves []bitboard.Move) []bitboard.Move {
	if g.Wide() {
		return board10.Board(g.Board).AppendMoves(moves)
	}
	return g.Board.AppendMoves(moves)
}

// countdown returns that of the game's ending, which starts with the position
// unless Play has started it.
func (g *Game) countdown() board10.Countdown {
	if g.Countdown != 0 || g.Counting == 0 || !g.Wide() {
		return g.Countdown
	}
	return g.Countdown.Next(board10.Ending(g.Board))
}

func (g *Game) playWide(m bitboard.Move) {
	b := board10.Board(g.Board)
	if g.Count++; !countsWide(g.Counting, b, m) {
		g.Count = 0
	}
	if g.Earlier = append(g.Earlier, g.Board); !b.Reversible(m) {
		g.Earlier = g.Earlier[:0]
	}
	next := bitboard.Board(b.Play(m))
	if g.Counting != 0 {
		g.Countdown = g.countdown().Next(board10.Ending(next))
	}
	g.Board = next
}

func countsWide(c bitboard.Counting, b board10.Board, m bitboard.Move) bool {
	return board10.Captured(m) == 0 && c.Counts(bitboard.Board(b), m)
}

func (s *Searcher) enterWide(b board10.Board, ply int, m bitboard.Move) bitboard.Board {
	here, next := &s.path[ply], &s.path[ply+1]
	next.reversible, next.count, next.countdown, next.arrival = 0, 0, 0, kind(m)
	after := bitboard.Board(b.Play(m))
	if b.Kings != 0 {
		if b.Reversible(m) {
			next.reversible = here.reversible + 1
		}
		if countsWide(s.game.Counting, b, m) {
			next.count = here.count + 1
		}
		if s.game.Counting != 0 {
			next.countdown = here.countdown.Next(board10.Ending(after))
		}
		if next.countdown == board10.Expired {
			next.count = board10.CountLimit // so that one test finds either draw
		}
	}
	return after
}

func (s *Searcher) evaluateWide(b bitboard.Board, ply int) int {
	score := network.WideMaterial(b)
	if s.limits.Naivety == 0 {
		score += s.wideEvaluator.Correction(b)
	} else if s.limits.Naivety < FullNaivety {
		score += s.wideEvaluator.Correction(b) * (FullNaivety - s.limits.Naivety) / FullNaivety
	}
	score = score * (256 - 3*min(s.path[ply].count, board10.CountLimit)) / 256
	return min(max(score, -maxEvaluation), maxEvaluation)
}

// quiesceWide is quiesce, which has no tables to look at.
func (s *Searcher) quiesceWide(b board10.Board, ply, alpha, beta int, parry bool) int {
	s.nodes++
	here := &s.path[ply]
	jumpers := b.Jumpers()
	if jumpers == 0 && b.CountSteps() == 0 {
		return ply - Win
	}
	if here.count >= board10.CountLimit {
		return 0
	}
	if s.limits.Hasty || jumpers == 0 && (!parry || b.Pass().Jumpers() == 0) {
		return s.evaluateWide(bitboard.Board(b), ply)
	}
	moves := here.moves[:0]
	if jumpers != 0 {
		moves = b.AppendCaptures(moves, jumpers)
	} else {
		moves, parry = b.AppendSteps(moves), false
	}
	best := -infinity
	for i := 0; i < len(moves) && best < beta; i++ {
		next := board10.Board(s.enterWide(b, ply, moves[i]))
		best = max(best, -s.quiesceWide(next, ply+1, -beta, -max(alpha, best), parry))
	}
	return best
}

package search

import (
	"github.com/damiera/damiera/engine/internal/bitboard"
	"github.com/damiera/damiera/engine/internal/board10"
	"github.com/damiera/damiera/engine/internal/endgame"
	"github.com/damiera/damiera/engine/internal/network"
)

const (
	// Win, less the plies to the end of the game, is the score of a forced win.
	Win = 30000
	// Forced is the least score of a forced win.
	Forced = Win - 1000
	// likelyWin, less the plies to the end, is the score of a win in the tables
	// that the 40-move rule might cut short.
	likelyWin = 12000
	// maxEvaluation keeps guesses below what is known.
	maxEvaluation = likelyWin - 1000
	infinity      = Win + 1
)

// evaluate guesses the score of a position with no capture to play. It shrinks
// as the 40-move rule runs out, which makes the stronger side press on.
func (s *Searcher) evaluate(b bitboard.Board, ply int) int {
	score := network.Material(b)
	if s.limits.Naivety < FullNaivety {
		score += s.evaluator.Correction(b) * (FullNaivety - s.limits.Naivety) / FullNaivety
	}
	score = score * (256 - 2*s.path[ply].count) / 256
	return min(max(score, -maxEvaluation), maxEvaluation)
}

func (s *Searcher) inTables(b bitboard.Board) bool {
	return s.limits.Tables != nil && b.Count() <= endgame.MaxPieces
}

func (s *Searcher) probe(b bitboard.Board, ply int) int {
	value := s.limits.Tables.Probe(b)
	if value == endgame.Drawn {
		return 0
	}
	score := Win - ply - value.Plies()
	if s.game.Counting != 0 && s.path[ply].count+value.Plies() > bitboard.CountLimit {
		score = likelyWin - value.Plies()
	}
	if value.Loses() {
		return -score
	}
	return score
}

// drawn reports whether the game's rules end it at this ply, or the line has
// gone round in a circle, which the side that gains by it can do again.
func (s *Searcher) drawn(b bitboard.Board, ply int) bool {
	here := &s.path[ply]
	if here.count >= s.countLimit {
		// A move that wins is a win even if it completes the count.
		if s.wide {
			return board10.Board(b).CountSteps() > 0 || board10.Board(b).Jumpers() != 0
		}
		return b.CountSteps() > 0 || b.Jumpers() != 0
	}
	if here.reversible < 4 {
		return false
	}
	for earlier := ply - 4; earlier >= max(ply-here.reversible, 1); earlier -= 2 {
		if s.path[earlier].key == here.key {
			return true
		}
	}
	return here.reversible >= ply && s.game.Repetitions >= 2 && s.occurrences(here.key)+1 >= s.game.Repetitions
}

// occurrences counts a position in the game so far, the root included.
func (s *Searcher) occurrences(key uint64) int {
	count := 0
	for _, seen := range s.seen {
		if seen == key {
			count++
		}
	}
	return count
}

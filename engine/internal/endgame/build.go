package endgame

import (
	"math"

	"github.com/damiera/damiera/engine/internal/bitboard"
)

// Build works out a variant's tables by retrograde analysis. It calls pause
// about every millisecond, and gives up with the first error that it returns.
func Build(english bool, pause func() error) (*Tables, error) {
	t := newTables(english)
	for n := 2; n <= MaxPieces; n++ {
		s := &stage{Tables: t, pieces: n, sets: occupancies(n), open: make([]uint8, start[n+1]), pause: pause}
		if err := s.seed(); err != nil {
			return nil, err
		}
		if err := s.spread(); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func newTables(english bool) *Tables {
	t := &Tables{values: make([]Value, start[MaxPieces+1])}
	if english {
		t.mode = bitboard.English
	}
	return t
}

// stage solves the positions with a given number of pieces, those with fewer
// being known.
type stage struct {
	*Tables
	pieces int
	sets   []uint64
	// open counts, for an unsolved position, the steps not yet known to lose.
	open []uint8
	// solved lists positions by value until their predecessors are visited.
	solved [math.MaxUint8 + 1][]int32
	pause  func() error
}

const positionsBetweenPauses = 4096

func (s *stage) board(i int) bitboard.Board {
	i -= start[s.pieces]
	return place(s.mode, s.sets[i>>(2*s.pieces)], uint64(i))
}

func (s *stage) solve(i int, v Value) {
	s.values[i], s.open[i] = v, 0
	s.solved[v] = append(s.solved[v], int32(i))
}

// seed solves the positions with a capture or with no move.
func (s *stage) seed() error {
	captures := make([]bitboard.Move, 0, 16)
	for i := start[s.pieces]; i < start[s.pieces+1]; i++ {
		if i%positionsBetweenPauses == 0 {
			if err := s.pause(); err != nil {
				return err
			}
		}
		b := s.board(i)
		if !possible(b) {
			continue
		}
		if jumpers := b.Jumpers(); jumpers != 0 {
			if v := s.best(b, b.AppendCaptures(captures, jumpers)); v != Drawn {
				s.solve(i, v)
			}
		} else if s.open[i] = uint8(b.CountSteps()); s.open[i] == 0 {
			s.solve(i, lost)
		}
	}
	return nil
}

// best returns the value of a position from the values that its moves lead to.
func (t *Tables) best(b bitboard.Board, moves []bitboard.Move) Value {
	var quickestWin, slowestLoss Value
	canDraw := false
	for _, m := range moves {
		switch reply := t.Probe(b.Play(m)); {
		case reply == Drawn:
			canDraw = true
		case reply.Wins():
			slowestLoss = max(slowestLoss, reply)
		case quickestWin == 0 || reply < quickestWin:
			quickestWin = reply
		}
	}
	switch {
	case quickestWin != 0:
		return quickestWin + 1
	case canDraw:
		return Drawn
	}
	return slowestLoss + 1
}

// spread works back from the solved positions, nearest the end first. What it
// never reaches is drawn.
func (s *stage) spread() error {
	var earlier []bitboard.Board
	for v := lost; v < math.MaxUint8; v++ {
		for done, i := range s.solved[v] {
			if done%positionsBetweenPauses == 0 {
				if err := s.pause(); err != nil {
					return err
				}
			}
			earlier = appendEarlier(earlier[:0], s.board(int(i)))
			for _, b := range earlier {
				switch j := index(b); {
				case s.open[j] == 0: // solved, or the step was illegal because of a capture
				case v.Loses() || s.open[j] == 1:
					s.solve(j, v+1)
				default:
					s.open[j]--
				}
			}
		}
		s.solved[v] = nil
	}
	return nil
}

// appendEarlier appends the positions, turned to have White to move, from which
// a step leads to b.
func appendEarlier(earlier []bitboard.Board, b bitboard.Board) []bitboard.Board {
	after := b.Pass().AsWhite()
	empty := after.Empty()
	for pieces := after.Own; pieces != 0; pieces &= pieces - 1 {
		to := pieces & -pieces
		asMan, asKing := (to<<4|to<<5)&empty, uint64(0)
		if after.Kings&to != 0 {
			asKing = asMan | (to>>4|to>>5)&empty
			if to&bitboard.TopRow == 0 {
				asMan = 0
			}
		}
		for origins := asMan | asKing; origins != 0; origins &= origins - 1 {
			from := origins & -origins
			before := bitboard.Board{Own: after.Own ^ to ^ from, Opp: after.Opp, Kings: after.Kings &^ to, Mode: after.Mode}
			if asMan&from != 0 {
				earlier = append(earlier, before)
			}
			if asKing&from != 0 {
				before.Kings |= from
				earlier = append(earlier, before)
			}
		}
	}
	return earlier
}

package search

import "github.com/damiera/damiera/engine/internal/bitboard"

// history scores steps by how often they have refuted a line.
type history struct {
	// byMove is indexed by the side to move and the move's ends.
	byMove [2][4096]int16
	// byReply is indexed by the kind of the previous step and of this one.
	byReply [stepKinds][stepKinds]int16
}

const (
	stepKinds  = 256
	maxHistory = 8192
	firstMove  = 1 << 30
)

// kind numbers a step by where it ends and its direction.
func kind(m bitboard.Move) uint8 {
	offset := m.To() - m.From() // for a man, the low bit and the sign tell the directions apart
	return uint8(m.To()<<2 | offset&1 | offset>>7&2)
}

// rank gives each move its priority in the search.
func (s *Searcher) rank(b bitboard.Board, ply int, moves []bitboard.Move, best uint, steps bool) []int32 {
	here := &s.path[ply]
	byMove, byReply := &s.history.byMove[b.Mode&bitboard.BlackToMove], &s.history.byReply[here.arrival]
	ranks := here.ranks[:0]
	for _, m := range moves {
		switch {
		case m.Ends() == best:
			ranks = append(ranks, firstMove)
		case !steps && s.wide:
			ranks = append(ranks, 0) // they all take as many pieces
		case !steps:
			ranks = append(ranks, int32(m.Jumps()))
		default:
			ranks = append(ranks, int32(byMove[m.Ends()])+int32(byReply[kind(m)]))
		}
	}
	return ranks
}

// bringForward puts the best of the moves from i onwards at i.
func bringForward(moves []bitboard.Move, ranks []int32, i int) {
	best := i
	for j := i + 1; j < len(ranks); j++ {
		if ranks[j] > ranks[best] {
			best = j
		}
	}
	moves[i], moves[best] = moves[best], moves[i]
	ranks[i], ranks[best] = ranks[best], ranks[i]
}

// reward credits the last of the steps tried, which refuted the line, and
// debits the others.
func (s *Searcher) reward(b bitboard.Board, ply, depth int, tried []bitboard.Move) {
	byMove, byReply := &s.history.byMove[b.Mode&bitboard.BlackToMove], &s.history.byReply[s.path[ply].arrival]
	size := min(32*depth*depth+64, maxHistory/4)
	for i, m := range tried {
		target := -maxHistory
		if i == len(tried)-1 {
			target = maxHistory
		}
		for _, score := range [...]*int16{&byMove[m.Ends()], &byReply[kind(m)]} {
			*score += int16((target - int(*score)) * size / maxHistory)
		}
	}
}

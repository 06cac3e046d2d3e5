package board10

import "math/bits"

// Perft counts the sequences of depth legal moves. The last ply is counted
// without being played.
func Perft(b Board, depth int) uint64 {
	switch {
	case depth <= 0:
		return 1
	case depth == 1:
		return uint64(len(b.AppendMoves(nil)))
	}
	return perft(b, depth, make([]Move, 0, 128*depth))
}

// perft generates into free, which is empty, and lends the rest to its callees.
func perft(b Board, depth int, free []Move) (leaves uint64) {
	moves := b.AppendMoves(free)
	free = moves[len(moves):]
	if depth == 2 {
		return uint64(b.countReplies(moves, free))
	}
	for _, m := range moves {
		leaves += perft(b.Play(m), depth-1, free)
	}
	return leaves
}

// countReplies adds up the legal moves in the positions that moves lead to.
func (b Board) countReplies(moves, free []Move) (count int) {
	if b.Opp&b.Kings != 0 {
		for _, m := range moves {
			count += b.Play(m).countMoves(free)
		}
		return count
	}
	// Only men reply, and it is all one to them which of their prey are kings.
	for _, m := range moves {
		men, prey := b.Opp^Captured(m), b.Own^1<<m.From()^1<<m.To()
		empty := Squares ^ men ^ prey
		up6, up5, down5, down6 := springboards(prey, empty)
		open := up6 | up5 | down5 | down6
		if men&open == 0 {
			if b.BlackMoves() {
				count += bits.OnesCount64(men>>5&empty) + bits.OnesCount64(men>>6&empty)
			} else {
				count += bits.OnesCount64(men<<5&empty) + bits.OnesCount64(men<<6&empty)
			}
			continue
		}
		a, c, d, e := (men&up6)>>12, (men&up5)>>10, (men&down5)<<10, (men&down6)<<12
		if (a|c|d|e)&open == 0 {
			// No piece is jumped from both ends of a diagonal, so sets of prey do not overlap.
			count += bits.OnesCount64(a<<6|e>>6) + bits.OnesCount64(c<<5|d>>5)
			continue
		}
		count += countLonger(men, prey, free)
	}
	return count
}

// countLonger counts the captures of men, of which some can jump twice.
func countLonger(men, prey uint64, free []Move) int {
	up6, up5, down5, down6 := springboards(prey, Squares^men^prey)
	a, c, d, e := (men&up6)>>12, (men&up5)>>10, (men&down5)<<10, (men&down6)<<12
	landed := a | c | d | e
	third := (landed&up6)>>12&(up6|up5|down5) | (landed&up5)>>10&(up6|up5|down6) |
		(landed&down5)<<10&(up6|down5|down6) | (landed&down6)<<12&(up5|down5|down6)
	if shared := a&c | d&e | (a|c)&(d|e); third != 0 || shared != 0 {
		return len(Board{Own: men, Opp: prey}.AppendCaptures(free, men&(up6|up5|down5|down6)))
	}
	return bits.OnesCount64(landed&up6) + bits.OnesCount64(landed&up5) +
		bits.OnesCount64(landed&down5) + bits.OnesCount64(landed&down6)
}

func (b Board) countMoves(free []Move) int {
	if jumpers := b.Jumpers(); jumpers != 0 {
		return len(b.AppendCaptures(free, jumpers))
	}
	return b.CountSteps()
}

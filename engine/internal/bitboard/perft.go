package bitboard

// Perft counts the sequences of depth legal moves. The last ply is counted
// without being played.
func Perft(b Board, depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	return perft(b, depth, make([]Move, 0, 64*depth))
}

// perft generates into free, which is empty, and lends the rest to its callees.
func perft(b Board, depth int, free []Move) uint64 {
	moves := b.AppendMoves(free)
	if depth == 1 {
		return uint64(len(moves))
	}
	free = moves[len(moves):]
	var leaves uint64
	if depth > 2 {
		for _, m := range moves {
			leaves += perft(b.Play(m), depth-1, free)
		}
		return leaves
	}
	for _, m := range moves {
		next := b.Play(m)
		if jumpers := next.Jumpers(); jumpers != 0 {
			leaves += uint64(len(next.AppendCaptures(free, jumpers)))
		} else {
			leaves += uint64(next.CountSteps())
		}
	}
	return leaves
}

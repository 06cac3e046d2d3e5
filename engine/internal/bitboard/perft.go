package bitboard

// Perft counts the sequences of depth legal moves. The last ply is counted
// without being played.
func Perft(b Board, depth int) uint64 {
	free := make([]Move, 0, 64*max(depth, 1))
	switch {
	case depth <= 0:
		return 1
	case depth == 1:
		return uint64(len(b.AppendMoves(free)))
	case depth == 2:
		return uint64(b.countReplies(b.AppendMoves(free), nil))
	}
	return perft(b, depth, free)
}

// perft needs a depth of three or more. It generates into free, which is empty,
// and lends the rest to its callees.
func perft(b Board, depth int, free []Move) (leaves uint64) {
	moves := b.AppendMoves(free)
	free = moves[len(moves):]
	for _, m := range moves {
		next := b.Play(m)
		if depth > 3 {
			leaves += perft(next, depth-1, free)
		} else {
			replies := next.AppendMoves(free)
			leaves += uint64(next.countReplies(replies, replies[len(replies):]))
		}
	}
	return leaves
}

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
	if depth == 2 {
		return uint64(b.countReplies(moves, free))
	}
	var leaves uint64
	for _, m := range moves {
		leaves += perft(b.Play(m), depth-1, free)
	}
	return leaves
}

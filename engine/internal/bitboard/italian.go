package bitboard

// italianMenPrey leaves out the kings, which an Italian man never captures.
func (b Board) italianMenPrey() uint64 { return b.Opp &^ b.Kings }

// Priority ranks an Italian capture: only those of the highest are legal.
type Priority uint32

// The fields of a Priority, from the weakest rule to the strongest.
const (
	KingsFirst Priority = 1<<MaxJumps - 1 // a bit for each jump over a king, the first jump highest
	MostKings  Priority = 15 * oneKing
	WithKing   Priority = 16 * oneKing
	MostPieces Priority = 15 * onePiece

	oneKing  Priority = 1 << MaxJumps
	onePiece          = 2 * WithKing
)

// Priority returns the rank of a capture.
func (b Board) Priority(m Move) Priority {
	jumps := m.Jumps()
	priority := Priority(jumps) * onePiece
	if b.Kings>>m.From()&1 == 0 {
		return priority
	}
	priority |= WithKing
	at := int(m.From())
	for jump := range jumps {
		offset := m.Offset(jump)
		if b.Kings>>uint(at+offset)&1 != 0 {
			priority += oneKing + oneKing>>uint(jump+1)
		}
		at += 2 * offset
	}
	return priority
}

// keepHighestPriority moves the legal captures to the front and counts them.
func (b Board) keepHighestPriority(captures []Move) int {
	var highest Priority
	kept := 0
	for _, m := range captures {
		priority := b.Priority(m)
		if priority > highest {
			highest, kept = priority, 0
		}
		if priority == highest {
			captures[kept] = m
			kept++
		}
	}
	return kept
}

package bitboard

// Counting is a setting of the 40-move rule: the conditions under which a step
// advances its counter. Zero counts nothing.
type Counting uint8

const (
	byMen Counting = 1 << iota
	byKings
	needsKingsOnBothSides
)

// CountingOf returns what the rule of that name counts in a variant.
func CountingOf(rule string, mode Mode) Counting {
	switch {
	case rule == "since_capture":
		return byMen | byKings | needsKingsOnBothSides
	case rule == "no_progress" && mode&^BlackToMove != 0:
		return byKings
	case rule == "no_progress":
		return byKings | needsKingsOnBothSides
	}
	return 0
}

// CountLimit is the count, in plies, that draws a game.
const CountLimit = 80

// Counts reports whether playing m in b advances the counter.
func (c Counting) Counts(b Board, m Move) bool {
	switch {
	case c == 0 || m.Captured() != 0:
		return false
	case c&byMen == 0 && b.Kings>>m.From()&1 == 0:
		return false
	}
	return c&needsKingsOnBothSides == 0 || b.Own&b.Kings != 0 && b.Opp&b.Kings != 0
}

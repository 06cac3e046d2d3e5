package bitboard

// englishMenPrey is every enemy piece: in English draughts a man captures
// kings too. The choice among captures is free, so nothing else is special.
func (b Board) englishMenPrey() uint64 { return b.Opp }

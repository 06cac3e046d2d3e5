package bitboard

import "math/bits"

// CountSteps returns the number of moves that AppendSteps would append.
func (b Board) CountSteps() int {
	down, up := b.movers()
	empty := b.Empty()
	return bits.OnesCount64(stepsDown(down, empty)) + bits.OnesCount64(stepsUp(up, empty))
}

// countReplies adds up the legal moves in the positions that moves lead to.
// free is room for a list of moves, which only some positions with kings need.
func (b Board) countReplies(moves, free []Move) (count int) {
	// Kings matter if they reply, or if men may not capture them.
	plain := b.Kings&^b.Pass().menPrey() == 0
	switch {
	case plain && b.Mode&BlackToMove == 0:
		return countBlackMen(moves, b.Own, b.Opp, b.Mode^BlackToMove)
	case plain:
		return countWhiteMen(moves, b.Own, b.Opp, b.Mode^BlackToMove)
	}
	for _, m := range moves {
		next := b.Play(m)
		if jumpers := next.Jumpers(); jumpers != 0 {
			count += len(next.AppendCaptures(free, jumpers))
		} else {
			count += next.CountSteps()
		}
	}
	return count
}

// countBlackMen and countWhiteMen are countReplies where no king matters,
// written out for each direction so that every shift is by a constant. A man
// that the move crowns is on the edge, where nothing can capture it.
func countBlackMen(moves []Move, white, black uint64, mode Mode) (count int) {
	for _, m := range moves {
		men, prey := black^m.Captured(), white^1<<m.From()^1<<m.To()
		empty := Squares ^ men ^ prey
		free4, free5 := empty>>4, empty>>5
		options := men&free4 | men&free5<<32
		from4, from5 := (free4&prey)>>4, (free5&prey)>>5
		by4, by5 := men&from4, men&from5
		if (by4<<8|by5<<10)&(from4|from5) != 0 {
			count += countRoutes(mode, men, from4, from5)
			continue
		}
		if jumps := by4 | by5<<32; jumps != 0 {
			options = jumps
		}
		count += bits.OnesCount64(options)
	}
	return count
}

func countWhiteMen(moves []Move, black, white uint64, mode Mode) (count int) {
	for _, m := range moves {
		men, prey := white^m.Captured(), black^1<<m.From()^1<<m.To()
		empty := Squares ^ men ^ prey
		free4, free5 := empty<<4, empty<<5
		// White's men stand on bits 4 to 34, so the halves cannot overlap.
		options := men&free4 | bits.RotateLeft64(men&free5, 32)
		from4, from5 := (free4&prey)<<4, (free5&prey)<<5
		by4, by5 := men&from4, men&from5
		if (by4>>8|by5>>10)&(from4|from5) != 0 {
			count += countRoutes(mode, men, from4, from5)
			continue
		}
		if jumps := by4 | bits.RotateLeft64(by5, 32); jumps != 0 {
			options = jumps
		}
		count += bits.OnesCount64(options)
	}
	return count
}

// countRoutes returns the number of legal captures when some man can jump twice,
// given the squares from which a man can jump along each diagonal. Men never
// turn back, so one jump does not change what the next can do.
func countRoutes(mode Mode, men, from4, from5 uint64) int {
	by4, by5 := -8, -10
	if mode&BlackToMove != 0 {
		by4, by5 = 8, 10
	}
	// The routes of each length, in sets that keep apart those that meet on a
	// square. The board has room for three jumps in one direction.
	open := from4 | from5
	first4, first5 := bits.RotateLeft64(men&from4, by4), bits.RotateLeft64(men&from5, by5)
	seconds := [...]uint64{
		bits.RotateLeft64(first4&from4, by4), bits.RotateLeft64(first4&from5, by5),
		bits.RotateLeft64(first5&from4, by4), bits.RotateLeft64(first5&from5, by5),
	}
	var doubles, triples int
	for _, landed := range &seconds {
		doubles += bits.OnesCount64(landed &^ open)
		if landed&open != 0 {
			triples += bits.OnesCount64(landed&from4) + bits.OnesCount64(landed&from5)
		}
	}
	switch {
	case mode&English != 0:
		return bits.OnesCount64(first4&^open) + bits.OnesCount64(first5&^open) + doubles + triples
	case triples > 0:
		return triples
	}
	return doubles
}

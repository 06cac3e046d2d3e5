package tournament

var singleElimination = eliminationFormat(SingleElimination, singleBracket, knockoutSize, thirdPlaceOption)

var thirdPlaceOption = Option{Name: "third_place", Kind: Switch}

func knockoutSize(s Settings, field int) Size {
	size := Size{Rounds: bracketRounds(field), BracketRounds: bracketRounds(field), Matches: field - 1}
	if s.ThirdPlace && field >= 4 {
		size.Matches++
	}
	return size
}

func singleBracket(e Event) *bracket { return knockout(e, seededSides(e)) }

// knockout lays out a single elimination from its first round's sides.
func knockout(e Event, sides []Side) *bracket {
	// Each round reaches three further, which leaves room for fourth and third
	// place between the semi-finals and the final.
	const step = 3
	b := newBracket(e)
	rounds := bracketRounds(len(sides))
	for round := 1; round <= rounds; round++ {
		matches := b.round(StageKnockout, round, rounds-round, step*round, sides)
		if e.Settings.ThirdPlace && round == rounds-1 {
			slot := Slot{Stage: StageThirdPlace, Round: 1, Board: 1}
			third := b.add(slot, 1, step*round+1, matches[0].loser, matches[1].loser)
			b.arrive(third.winner, step*round+2)
		}
		sides = winners(matches)
	}
	b.arrive(sides[0], step*(rounds+1))
	return b
}

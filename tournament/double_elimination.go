package tournament

var doubleElimination = eliminationFormat(DoubleElimination, doubleBracket, doubleSize, Option{Name: "single_final", Kind: Switch})

func doubleSize(s Settings, field int) Size {
	size := Size{Rounds: 2*bracketRounds(field) + 1, Matches: 2*field - 1}
	if s.SingleFinal {
		size.Rounds--
		size.Matches--
	}
	size.BracketRounds = size.Rounds
	return size
}

// doubleBracket lays out both brackets. An entrant's reach is twice the lower round
// they are in or would drop to, less one while a play-in stands in the way.
func doubleBracket(e Event) *bracket {
	b := newBracket(e)
	upper := seededSides(e)
	rounds := bracketRounds(len(upper))
	final := 2*rounds - 1 // as a round of the lower bracket
	var lower []Side
	lowerRound := func(round int, sides []Side) []Side {
		return winners(b.round(StageLower, round, final-round, 2*round, sides))
	}
	for round := 1; round <= rounds; round++ {
		dropRound := max(1, 2*round-2)
		reach := 2*dropRound - 1
		matches := b.round(StageUpper, round, rounds-round+1, reach, upper)
		upper = winners(matches)
		if drops := b.drops(matches, final-dropRound+1, reach); round == 1 {
			lower = drops
		} else {
			lower = lowerRound(dropRound, mergeDrops(round, drops, lower))
		}
		if len(lower) > 1 {
			lower = lowerRound(2*round-1, lower)
		}
	}
	b.finals(e.Settings, 2*final, upper[0], lower[0])
	return b
}

// drops returns who goes down from each upper match. After a double forfeit
// both have only one loss, so they play for the one place.
func (b *bracket) drops(matches []exits, toFinal, reach int) []Side {
	sides := make([]Side, len(matches))
	for i, match := range matches {
		sides[i] = match.loser
		if match.bothLost != nil {
			first, second := match.loser, match.loser
			first.Entrant, first.Vacant = match.bothLost[0], false
			second.Entrant, second.Vacant = match.bothLost[1], false
			slot := match.loser.From
			slot.Stage = StagePlayIn
			sides[i] = b.add(slot, toFinal, reach, first, second).winner
		}
	}
	return sides
}

// mergeDrops sets each loser of an upper round against a survivor of the lower
// bracket. The order changes every round, so that a loser lands in a part of
// the bracket that holds nobody they have met for as long as there is one.
func mergeDrops(upperRound int, drops, survivors []Side) []Side {
	half := len(drops) / 2
	reversed, reversedInHalves, halvesSwapped := len(drops)-1, max(half-1, 0), half
	mask := []int{reversed, reversedInHalves, halvesSwapped, 0}[(upperRound-2)%4]
	sides := make([]Side, 0, 2*len(drops))
	for i, survivor := range survivors {
		sides = append(sides, drops[i^mask], survivor)
	}
	return sides
}

// finals adds the final, and a second one if the unbeaten finalist loses it.
func (b *bracket) finals(s Settings, reach int, unbeaten, challenger Side) {
	slot := Slot{Stage: StageFinal, Round: 1, Board: 1}
	final := b.add(slot, 0, reach, unbeaten, challenger)
	beaten := unbeaten.Entrant != "" && (final.loser.Entrant == unbeaten.Entrant || final.bothLost != nil)
	if beaten && !s.SingleFinal {
		again := Side{Entrant: unbeaten.Entrant, From: slot, Loser: true}
		slot.Round = 2
		final = b.add(slot, 0, reach, again, final.winner)
	}
	b.arrive(final.winner, reach+1)
}

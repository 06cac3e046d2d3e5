package swiss

import "github.com/damiera/damiera/tournament/internal/matching"

// applyCriteria keeps the candidates that are best by the quality criteria of
// Article 2.4. The graph itself upholds [C1] to [C5].
func (b *bracket) applyCriteria() {
	downfloaters := b.minimiseDownfloaters(b.end) // [C6], [C7]
	if b.nextEnd > b.end {
		b.minimiseDownfloaters(b.nextEnd) // [C8]
	}
	if downfloaters == 1 && b.byeScore >= b.players[b.firstResident].score {
		b.minimiseUnplayedRoundsOfBye() // [C9]
	}
	b.minimiseTopscorerColors(func(c *contestant, given Color) bool { // [C10]
		return abs(c.difference+given.sign()) > 2
	})
	b.minimiseTopscorerColors(func(c *contestant, given Color) bool { // [C11]
		return endsWithTwo(c.colors, given)
	})
	b.minimiseDeniedPreferences(Mild)   // [C12]
	b.minimiseDeniedPreferences(Strong) // [C13]
	for ago := range 2 {
		repeaters := b.among(b.firstResident, b.end, floated(downfloat, ago))
		b.sieve.Minimise(repeaters, beyond(b.end))                                   // [C14], [C16]
		b.sieve.Minimise(b.among(0, b.firstResident, anyone), b.repeatsUpfloat(ago)) // [C15], [C17]
	}
	for ago := range 2 {
		// A player who floats on has a wider score difference than one paired here.
		b.minimiseByScore(b.firstResident, floated(downfloat, ago), beyond(b.end)) // [C18], [C20]
		b.minimiseByScore(b.firstResident, anyone, b.repeatsUpfloat(ago))          // [C19], [C21]
	}
}

// beyond counts the players whose mate is the given vertex or a later one.
func beyond(end int) matching.Cost {
	return func(_, mate int) int { return count(mate >= end) }
}

func floated(direction float, ago int) func(*contestant) bool {
	return func(c *contestant) bool { return c.floats[ago] == direction }
}

func (b *bracket) repeatsUpfloat(ago int) matching.Cost {
	return func(_, mate int) int { return count(mate < b.end && b.players[mate].floats[ago] == upfloat) }
}

// minimiseDownfloaters minimises the number of players who float out of the
// vertices before end, and then their scores. It returns that number.
func (b *bracket) minimiseDownfloaters(end int) int {
	// Counted from below, where there are often far fewer vertices.
	var below []int
	for v := end; v < b.vertices; v++ {
		below = append(below, v)
	}
	number := b.sieve.Minimise(below, func(_, mate int) int { return count(mate < end) })
	// The last scoregroup only makes up the number.
	higher := end
	for higher > 0 && b.players[higher-1].score == b.players[end-1].score {
		higher--
	}
	b.minimiseByScore(higher, anyone, beyond(end))
	return number
}

// minimiseByScore minimises a list of scores "taken in descending order": the
// number of players who incur the cost, score by score from the highest.
func (b *bracket) minimiseByScore(end int, test func(*contestant) bool, cost matching.Cost) {
	for first := 0; first < end; {
		group, _ := splitScoregroup(b.players[first:end])
		b.sieve.Minimise(b.among(first, first+len(group), test), cost)
		first += len(group)
	}
}

func (b *bracket) minimiseUnplayedRoundsOfBye() {
	b.sieve.Minimise(b.among(0, b.end, anyone), func(u, mate int) int {
		return b.players[u].unplayed * count(mate >= b.end)
	})
}

// minimiseTopscorerColors counts the players harmed by being denied their
// colour. Only a clash of absolute preferences, which [C3] allows to topscorers,
// can do such harm.
func (b *bracket) minimiseTopscorerColors(harmed func(c *contestant, given Color) bool) {
	absolute := b.among(0, b.end, func(c *contestant) bool { return c.topscorer && c.preference.Strength == Absolute })
	b.sieve.Minimise(absolute, func(u, mate int) int {
		if mate < u || mate >= b.end || b.players[u].preference != b.players[mate].preference {
			return 0
		}
		p := pair{b.players[u], b.players[mate]}
		denied := p.higher
		if color, _ := b.allocateColor(p); color == p.higher.preference.Color {
			denied = p.lower
		}
		return count(harmed(denied, denied.preference.Color.Opposite()))
	})
}

// minimiseDeniedPreferences counts the pairs who want one colour with at least
// the given strength, since one of the two must go without.
func (b *bracket) minimiseDeniedPreferences(least Strength) {
	payers := b.among(0, b.end, func(c *contestant) bool { return c.preference.Strength >= least })
	wants := make([]Color, b.end)
	for _, u := range payers {
		wants[u] = b.players[u].preference.Color
	}
	b.sieve.Minimise(payers, func(u, mate int) int {
		return count(u < mate && mate < b.end && wants[u] == wants[mate])
	})
}

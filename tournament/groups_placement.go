package tournament

import "math/bits"

// qualifierSides places the best of each group in a knockout's first round.
// Group winners take the top seeds, runners-up the next, and so on, and no two
// of one group share a section: with two qualifiers a half, with three or four
// a quarter, with more an eighth. No placement keeps them apart for longer.
//
// Seeds are the edges of a bipartite graph between places and sections, and
// groups are its colours. No vertex has more edges than there are groups, so by
// Kőnig's theorem a colouring always exists, and swapping two colours along a
// path repairs any clash.
func qualifierSides(groups, places int) []Side {
	order := seedOrder(bracketRounds(groups * places))
	sections := 1 << bits.Len(uint(places-1))
	p := placement{sides: make([]Side, len(order)), sectionSize: len(order) / sections}
	position := make([]int, len(order)+1)
	for at, seed := range order {
		position[seed] = at
		p.sides[at] = Side{Seed: seed, Vacant: seed > groups*places}
	}
	for seed := 1; seed <= groups*places; seed++ {
		at := position[seed]
		p.sides[at].Place = (seed-1)/groups + 1
		p.assign(at, groups)
	}
	// Swaps may have moved the winners: rename the groups so that seed 1 is group 1's.
	names := make([]int, groups+1)
	for seed := 1; seed <= groups; seed++ {
		names[p.sides[position[seed]].Group] = seed
	}
	for at := range p.sides {
		p.sides[at].Group = names[p.sides[at].Group]
	}
	return p.sides
}

type placement struct {
	sides       []Side
	sectionSize int
}

// assign gives the side at a position a group that its place and section both lack.
func (p placement) assign(at, groups int) {
	best, bestDistance, freeInPlace, freeInSection := 0, -1, 0, 0
	for group := 1; group <= groups; group++ {
		inPlace, inSection := p.samePlace(at, group) >= 0, p.sameSection(at, group) >= 0
		if !inPlace {
			freeInPlace = group
		}
		if !inSection {
			freeInSection = group
		}
		if distance := p.distanceFromWinner(at, group); !inPlace && !inSection && distance > bestDistance {
			best, bestDistance = group, distance
		}
	}
	if best == 0 {
		p.swapAlongPath(at, freeInPlace, freeInSection)
		best = freeInPlace
	}
	p.sides[at].Group = best
}

// swapAlongPath frees the wanted group in a position's section.
func (p placement) swapAlongPath(at, wanted, spare int) {
	var path []int
	for at = p.sameSection(at, wanted); at >= 0; at = p.sameSection(at, wanted) {
		path = append(path, at)
		if at = p.samePlace(at, spare); at < 0 {
			break
		}
		path = append(path, at)
	}
	for _, at := range path {
		p.sides[at].Group = wanted + spare - p.sides[at].Group
	}
}

// samePlace returns the position of a group's qualifier with the same place, or -1.
func (p placement) samePlace(at, group int) int { return p.find(group, p.sides[at].Place) }

func (p placement) find(group, place int) int {
	for at, side := range p.sides {
		if side.Group == group && side.Place == place {
			return at
		}
	}
	return -1
}

// sameSection returns the position of a group's qualifier in the same section, or -1.
func (p placement) sameSection(at, group int) int {
	start := at - at%p.sectionSize
	for other := start; other < start+p.sectionSize; other++ {
		if p.sides[other].Group == group {
			return other
		}
	}
	return -1
}

// distanceFromWinner is the round in which a position would meet its group's winner.
func (p placement) distanceFromWinner(at, group int) int {
	if winner := p.find(group, 1); winner >= 0 {
		return bits.Len(uint(at ^ winner))
	}
	return 0
}

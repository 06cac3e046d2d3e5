package swiss

import (
	"cmp"
	"iter"
	"slices"
)

// PairExhaustively is a second opinion for small fields. It shares the players'
// histories and the colour rules with Pair, but no search: it generates every
// candidate in the order of Articles 3 and 4, and keeps the first best one.
func (e Event) PairExhaustively(round int) (Pairing, error) {
	f, err := newField(e, round)
	if err != nil {
		return Pairing{}, err
	}
	if _, ok := lowestByeScore(f.ranking); !ok {
		return Pairing{}, ErrNoPairing
	}
	var pairs []pair
	var movedDown []*contestant
	for lower := f.ranking; len(lower) > 0; {
		var residents []*contestant
		residents, lower = splitScoregroup(lower)
		var best candidate
		var least [][]int
		outlooks := map[int][][]int{}
		for c := range candidates(movedDown, residents) {
			set := 0
			for _, d := range c.down {
				set |= 1 << d.rank
			}
			if _, known := outlooks[set]; !known {
				outlooks[set] = outlook(c, lower)
			}
			failures := slices.Concat(outlooks[set], [][]int{f.colorFailures(c)}, floatFailures(c, residents[0].score))
			if outlooks[set] != nil && (least == nil || compareFailures(failures, least) < 0) {
				best, least = c, failures
			}
		}
		pairs, movedDown = append(pairs, best.pairs...), best.down
	}
	return f.publish(pairs, movedDown), nil
}

type candidate struct {
	pairs []pair
	down  []*contestant
}

func compareFailures(a, b [][]int) int { return slices.CompareFunc(a, b, slices.Compare[[]int]) }

func without(players []*contestant, gone ...*contestant) []*contestant {
	return slices.DeleteFunc(slices.Clone(players), func(c *contestant) bool { return slices.Contains(gone, c) })
}

func ranked(groups ...[]*contestant) []*contestant {
	return slices.SortedFunc(slices.Values(slices.Concat(groups...)), byRank)
}

func byRank(a, b *contestant) int { return a.rank - b.rank }

// subsets lists the sets of a size by their smallest differing BSN.
func subsets(players []*contestant, size int) (all [][]*contestant) {
	if size == 0 {
		return [][]*contestant{nil}
	}
	for i, first := range players {
		for _, others := range subsets(players[i+1:], size-1) {
			all = append(all, append([]*contestant{first}, others...))
		}
	}
	return all
}

// transpositions lists in the order of Article 4.2 the legal ways to pair S1.
func transpositions(s1, s2 []*contestant) (all []candidate) {
	if len(s1) == 0 {
		return []candidate{{down: s2}}
	}
	for _, opponent := range s2 {
		// With the lower player in S1, the pairs repeat those of an earlier exchange.
		if opponent.rank < s1[0].rank || !mayMeet(s1[0], opponent) {
			continue
		}
		for _, c := range transpositions(s1[1:], without(s2, opponent)) {
			all = append(all, candidate{append(c.pairs, pair{s1[0], opponent}), c.down})
		}
	}
	return all
}

// exchanges lists the new S1s in the order of Article 4.3.
func exchanges(players []*contestant, size int) (all [][]*contestant) {
	key := func(s1 []*contestant) []int {
		var in, out []int
		sum := 0
		for bsn, c := range players {
			switch inS1 := slices.Contains(s1, c); {
			case inS1 && bsn >= size:
				in, sum = append(in, bsn), sum+bsn
			case !inS1 && bsn < size:
				out, sum = append([]int{-bsn}, out...), sum-bsn
			}
		}
		return slices.Concat([]int{len(in), sum}, out, in)
	}
	all = subsets(players, size)
	slices.SortFunc(all, func(a, b []*contestant) int { return slices.Compare(key(a), key(b)) })
	return all
}

// candidates tries every M1 and MaxPairs, and leaves it to [C6] and [C7] to choose.
func candidates(movedDown, residents []*contestant) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		for m1 := range len(movedDown) + 1 {
			for _, s1 := range subsets(movedDown, m1) {
				limbo := without(movedDown, s1...)
				for _, first := range transpositions(s1, residents) {
					for _, rest := range homogeneousCandidates(first.down) {
						if !yield(candidate{slices.Concat(first.pairs, rest.pairs), ranked(limbo, rest.down)}) {
							return
						}
					}
				}
			}
		}
	}
}

func homogeneousCandidates(players []*contestant) (all []candidate) {
	for size := range len(players)/2 + 1 {
		for _, s1 := range exchanges(players, size) {
			all = append(all, transpositions(s1, without(players, s1...))...)
		}
	}
	return all
}

func pairable(players []*contestant) bool {
	return len(players) == 0 || slices.ContainsFunc(players[1:], func(c *contestant) bool {
		return mayMeet(players[0], c) && pairable(without(players[1:], c))
	})
}

// lowestByeScore applies [C4] and [C5] to the players not yet paired.
func lowestByeScore(players []*contestant) (Points, bool) {
	if len(players)%2 == 0 {
		return 0, pairable(players)
	}
	for _, c := range slices.Backward(players) {
		if c.mayHaveBye && pairable(without(players, c)) {
			return c.score, true
		}
	}
	return 0, false
}

// downfloatFailures gives [C4] to [C7].
func downfloatFailures(c candidate, lower []*contestant) (failures []int, legal bool) {
	byeScore, legal := lowestByeScore(slices.Concat(c.down, lower))
	failures = []int{int(byeScore), len(c.down)}
	for _, d := range c.down {
		failures = append(failures, int(d.score))
	}
	return failures, legal
}

// outlook gives [C5] to [C9], which depend on the downfloaters alone, or nil if they break [C4].
func outlook(c candidate, lower []*contestant) [][]int {
	own, legal := downfloatFailures(c, lower)
	if !legal {
		return nil
	}
	next, rest := splitScoregroup(lower)
	var c8 []int
	for following := range candidates(c.down, next) {
		if value, legal := downfloatFailures(following, rest); legal && (c8 == nil || slices.Compare(value, c8) < 0) {
			c8 = value
		}
	}
	c9 := 0
	if len(c.down) == 1 && Points(own[0]) == c.down[0].score && len(lower)%2 == 0 {
		c9 = c.down[0].unplayed
	}
	return [][]int{own, c8, {c9}}
}

// colorFailures gives [C10] to [C13].
func (f *field) colorFailures(c candidate) []int {
	failures := make([]int, 4)
	for _, p := range c.pairs {
		color, _ := f.allocateColor(p)
		top := p.higher.topscorer || p.lower.topscorer
		for i, player := range []*contestant{p.higher, p.lower} {
			given := []Color{color, color.Opposite()}[i]
			denied := player.preference.Color == given.Opposite()
			failures[0] += count(top && denied && abs(player.difference+given.sign()) > 2)
			failures[1] += count(top && denied && endsWithTwo(player.colors, given))
			failures[2] += count(denied)
			failures[3] += count(denied && player.preference.Strength >= Strong)
		}
	}
	return failures
}

// floatFailures gives [C14] to [C21].
func floatFailures(c candidate, residentScore Points) [][]int {
	const floatsOn = 1 << 20 // wider than any score difference within a pair
	failures := [][]int{{0}, {0}, {0}, {0}, nil, nil, nil, nil}
	for ago := range 2 {
		counts, differences := failures[2*ago:], failures[4+2*ago:]
		for _, d := range c.down {
			switch {
			case d.floats[ago] != downfloat:
			case d.score == residentScore:
				counts[0][0]++
			default:
				differences[0] = append(differences[0], int(d.score-residentScore)+floatsOn)
			}
		}
		for _, p := range c.pairs {
			difference := int(p.higher.score - p.lower.score)
			if difference > 0 && p.higher.floats[ago] == downfloat {
				differences[0] = append(differences[0], difference)
			}
			if difference > 0 && p.lower.floats[ago] == upfloat {
				counts[1][0]++
				differences[1] = append(differences[1], difference)
			}
		}
	}
	for _, values := range failures {
		slices.SortFunc(values, func(a, b int) int { return cmp.Compare(b, a) })
	}
	return failures
}

package prize

import (
	"cmp"
	"slices"
)

// A pool is some prizes, and the finishers who divide their money.
type pool struct {
	prizes, members []int
	cents           int64
}

func compareShares(a, b pool) int {
	return cmp.Compare(a.cents*int64(len(b.members)), b.cents*int64(len(a.members)))
}

func (out *Outcome) share(prizes []Prize, finishers []Finisher, held map[int]int) {
	for start, end := 0, 0; start < len(finishers); start = end {
		var all pool
		for ; end < len(finishers) && finishers[end].Score == finishers[start].Score; end++ {
			all.members = append(all.members, end)
			if at, holds := held[end]; holds && prizes[at].Cents > 0 {
				all.prizes, all.cents = append(all.prizes, at), all.cents+prizes[at].Cents
			}
		}
		// A category keeps its own prizes to itself when that pays its players more.
		for _, own := range categoryPools(all, prizes, finishers) {
			if compareShares(own, all) <= 0 {
				break
			}
			out.divide(own)
			all = pool{without(all.prizes, own.prizes), without(all.members, own.members), all.cents - own.cents}
		}
		out.divide(all)
	}
}

// categoryPools returns the part of a pool that each category won for itself, the best paid first.
func categoryPools(all pool, prizes []Prize, finishers []Finisher) []pool {
	var pools []pool
	place := map[string]int{}
	for _, at := range all.prizes {
		category := prizes[at].Category
		if category == "" {
			continue
		}
		if _, known := place[category]; !known {
			others := func(i int) bool { return finishers[i].Category != category }
			place[category] = len(pools)
			pools = append(pools, pool{members: slices.DeleteFunc(slices.Clone(all.members), others)})
		}
		own := &pools[place[category]]
		own.prizes, own.cents = append(own.prizes, at), own.cents+prizes[at].Cents
	}
	slices.SortStableFunc(pools, func(a, b pool) int { return compareShares(b, a) })
	return pools
}

// without returns all but some, which are in the same order.
func without(all, some []int) (rest []int) {
	for _, i := range all {
		if len(some) > 0 && some[0] == i {
			some = some[1:]
		} else {
			rest = append(rest, i)
		}
	}
	return rest
}

// divide gives the odd cents to the best placed, one each.
func (out *Outcome) divide(p pool) {
	count := int64(len(p.members))
	for place, i := range p.members {
		if out.Paid[i] = p.cents / count; int64(place) < p.cents%count {
			out.Paid[i]++
		}
	}
	for _, at := range p.prizes {
		if count > 1 {
			out.Awards[at].SharedAmong = len(p.members)
		}
	}
}

package tournament

import (
	"cmp"
	"slices"
)

// standings ranks a bracket's entrants by how far they got. Those who went out
// in the same round share a rank, and points only order them within it.
func (b *bracket) standings(e Event) []Standing {
	rows := score(e.Settings, e.Entrants, e.Pairings)
	alive := b.alive()
	reach := func(row Standing) int {
		if alive[row.Entrant.ID] {
			return 2*b.reach[row.Entrant.ID] + 1
		}
		return 2 * b.reach[row.Entrant.ID]
	}
	level := func(a, b Standing) int {
		return cmp.Or(compareDisqualified(a, b), cmp.Compare(reach(b), reach(a)))
	}
	slices.SortFunc(rows, func(a, b Standing) int {
		return cmp.Or(level(a, b), cmp.Compare(b.Points, a.Points), bySeed(a.Entrant, b.Entrant))
	})
	number(rows, level)
	return rows
}

// alive returns the entrants who have a match to play or to wait for.
func (b *bracket) alive() map[string]bool {
	alive := map[string]bool{}
	for _, node := range b.nodes {
		if node.Pairing == nil || node.Pairing.Open() {
			alive[node.Sides[0].Entrant], alive[node.Sides[1].Entrant] = true, true
		}
	}
	return alive
}

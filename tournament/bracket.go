package tournament

import (
	"math/bits"
	"slices"
)

// Node is one box of a bracket, for drawing it.
type Node struct {
	Slot
	// ToFinal is how many rounds come after this one.
	ToFinal int
	Sides   [2]Side
	// Pairing is the published match or bye, or nil.
	Pairing *Pairing
}

// Side is one of the two places of a Node, and where its entrant comes from.
type Side struct {
	// Entrant is empty while the place is undecided or vacant.
	Entrant string
	// Vacant means that nobody will come, so the other side has a bye.
	Vacant bool
	// Seed is set in the first round. After groups, so are Group and Place.
	Seed, Group, Place int
	// From is the match whose winner, or with Loser whose loser, comes here.
	From  Slot
	Loser bool
}

func (s Side) decided() bool { return s.Entrant != "" || s.Vacant }

// Bracket returns every box of the event's bracket, each after those that feed
// it, or nil if the format has none. A second final and a play-in appear only
// once they are needed.
func (e Event) Bracket() []Node {
	if layOut := e.Settings.Format.definition().bracket; layOut != nil && len(e.Entrants) >= 2 {
		return layOut(e).nodes
	}
	return nil
}

const maxBracketField = 512

// A layout builds an event's bracket as its results stand.
type layout func(e Event) *bracket

// eliminationFormat defines a format that is a bracket and nothing else.
func eliminationFormat(name Format, layOut layout, size func(Settings, int) Size, options ...Option) Definition {
	return Definition{
		Name: name, Traits: Traits{Bracket: true, KeepsApart: true}, MaxField: maxBracketField, Options: options, Size: size,
		Due:       func(e Event) ([]Pairing, bool, error) { return layOut(e).due, false, nil },
		Standings: func(e Event) []Standing { return layOut(e).standings(e) },
		Admit:     layOut.admitToBye,
		stale:     func(e Event) []Pairing { return layOut(e).stale(e) },
		bracket:   layOut,
	}
}

// A bracket is laid out match by match, each resolved as it is added. A
// published pairing stands only if the same two entrants arrive at its slot;
// that one rule covers corrections and latecomers alike.
type bracket struct {
	entrants  map[string]*Entrant
	published map[Slot]*Pairing
	nodes     []Node
	due       []Pairing
	// reach is how far each entrant has got, on a scale of the format's own.
	reach map[string]int
}

// exits are where the two entrants of a match go.
type exits struct {
	winner, loser Side
	// bothLost holds the two entrants after a double forfeit.
	bothLost []string
}

func newBracket(e Event) *bracket {
	return &bracket{
		entrants: e.byID(), published: bySlot(e.Pairings),
		nodes: make([]Node, 0, 2*len(e.Entrants)), reach: make(map[string]int, len(e.Entrants)),
	}
}

// add lays out one match. Whoever arrives at it has got as far as reach.
func (b *bracket) add(slot Slot, toFinal, reach int, first, second Side) exits {
	node := Node{Slot: slot, ToFinal: toFinal, Sides: [2]Side{first, second}}
	b.arrive(first, reach)
	b.arrive(second, reach)
	out := exits{winner: Side{From: slot}, loser: Side{From: slot, Loser: true}}
	// Known at once, so that nobody waits on a match that cannot have a loser.
	out.winner.Vacant = first.Vacant && second.Vacant
	out.loser.Vacant = first.Vacant || second.Vacant
	if first.decided() && second.decided() && !out.winner.Vacant {
		if pairing := b.pairing(&node); !pairing.Open() {
			out.winner.Entrant, out.loser.Entrant = pairing.Winner(), pairing.Loser()
			out.winner.Vacant, out.loser.Vacant = out.winner.Entrant == "", out.loser.Entrant == ""
			if out.winner.Vacant && !pairing.IsBye() {
				out.bothLost = []string{pairing.First, pairing.Second}
			}
		}
	}
	b.nodes = append(b.nodes, node)
	return out
}

func (b *bracket) arrive(side Side, reach int) {
	if side.Entrant != "" {
		b.reach[side.Entrant] = max(b.reach[side.Entrant], reach)
	}
}

// pairing returns the node's published pairing if it stands, or else makes one due.
func (b *bracket) pairing(node *Node) Pairing {
	first, second := node.Sides[0].Entrant, node.Sides[1].Entrant
	if first == "" {
		first, second = second, ""
	}
	if p := b.published[node.Slot]; p != nil && p.First == first && p.Second == second {
		node.Pairing = p
		return *p
	}
	due := settle(Pairing{Slot: node.Slot, First: first, Second: second, ToFinal: node.ToFinal}, b.entrants)
	b.due = append(b.due, due)
	return due
}

// round pairs neighbouring sides and returns the exits of each match.
func (b *bracket) round(stage Stage, round, toFinal, reach int, sides []Side) []exits {
	out := make([]exits, len(sides)/2)
	for i := range out {
		out[i] = b.add(Slot{Stage: stage, Round: round, Board: i + 1}, toFinal, reach, sides[2*i], sides[2*i+1])
	}
	return out
}

func winners(matches []exits) []Side {
	sides := make([]Side, len(matches))
	for i, match := range matches {
		sides[i] = match.winner
	}
	return sides
}

// stale returns the event's bracket pairings that no node kept.
func (b *bracket) stale(e Event) []Pairing {
	standing := make(map[Slot]bool, len(b.nodes))
	for _, node := range b.nodes {
		standing[node.Slot] = node.Pairing != nil
	}
	var stale []Pairing
	for _, pairing := range e.Pairings {
		if pairing.Stage.NeedsWinner() && !standing[pairing.Slot] {
			stale = append(stale, pairing)
		}
	}
	return stale
}

// bracketRounds is the number of rounds that reduce a field to one.
func bracketRounds(field int) int { return max(1, bits.Len(uint(field-1))) }

// seedOrder lists the seeds from the top of a bracket to its bottom: for three
// rounds, 1 8 4 5 2 7 3 6.
func seedOrder(rounds int) []int {
	order := []int{1}
	for range rounds {
		next := make([]int, 0, 2*len(order))
		for _, seed := range order {
			next = append(next, seed, 2*len(order)+1-seed)
		}
		order = next
	}
	return order
}

// seededSides places the entrants in a first round; missing seeds are byes.
func seededSides(e Event) []Side {
	ids := map[int]string{}
	for _, entrant := range e.Entrants {
		ids[entrant.Seed] = entrant.ID
	}
	var sides []Side
	for _, seed := range seedOrder(bracketRounds(e.nextSeed() - 1)) {
		sides = append(sides, Side{Seed: seed, Entrant: ids[seed], Vacant: ids[seed] == ""})
	}
	return sides
}

// admitToBye gives a latecomer the best vacant seed whose bye can be taken back
// without undoing any play.
func (layOut layout) admitToBye(e Event, latecomer Entrant) (Entrant, error) {
	var vacant []int
	for _, side := range seededSides(e) {
		if side.Vacant {
			vacant = append(vacant, side.Seed)
		}
	}
	slices.Sort(vacant)
	underWay := func(p Pairing) bool { return p.Begun || !p.Open() && !p.IsBye() }
	for _, latecomer.Seed = range vacant {
		trial := e
		trial.Entrants = append(slices.Clone(e.Entrants), latecomer)
		if !slices.ContainsFunc(layOut(trial).stale(trial), underWay) {
			return latecomer, nil
		}
	}
	return latecomer, ErrNoPlace
}

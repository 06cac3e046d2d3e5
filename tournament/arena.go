package tournament

import (
	"cmp"
	"slices"
)

const maxArenaField = 5000

// arena pairs whoever is free until the event is closed. Each batch of
// pairings is a round.
var arena = Definition{
	Name:      Arena,
	Traits:    Traits{Continuous: true, OpenEntry: true},
	MaxField:  maxArenaField,
	TieBreaks: tableTieBreaks, DefaultTieBreaks: []TieBreak{Wins, SonnebornBerger, Lot},
	Due: arenaDue,
}

// A contender is an entrant who is free to be paired.
type contender struct {
	id           string
	seed         int
	points       float64
	lastOpponent string
	lastRound    int
	// firstMoves is how many more matches they began as first mover than as second.
	firstMoves int
}

func (c *contender) mayMeet(other *contender) bool {
	return c.lastOpponent != other.id && other.lastOpponent != c.id
}

func arenaDue(e Event) ([]Pairing, bool, error) {
	round := e.lastRound(StageRounds) + 1
	var due []Pairing
	for i, pair := range pairByScore(contenders(e)) {
		due = append(due, seat(round, i+1, pair[0], pair[1]))
	}
	stillIn := func(entrant Entrant) bool { return !entrant.Left() }
	return due, len(e.Pairings) == 0 || slices.ContainsFunc(e.Entrants, stillIn), nil
}

// seat gives the first move to whoever has had it less often.
func seat(round, board int, first, second *contender) Pairing {
	if first.firstMoves > second.firstMoves {
		first, second = second, first
	}
	return Pairing{Slot: Slot{Stage: StageRounds, Round: round, Board: board}, First: first.id, Second: second.id}
}

// Rematch returns the pairing of the only two who are left to play in an idle
// arena, if [Event.Next] keeps them apart because they have just met. The caller
// publishes it once they have waited for someone else; otherwise it is zero.
func (e Event) Rematch() Pairing {
	if e.Settings.Format != Arena || e.Closed || e.playing() {
		return Pairing{}
	}
	free := contenders(e)
	if len(free) != 2 || free[0].mayMeet(free[1]) {
		return Pairing{}
	}
	return seat(e.lastRound(StageRounds)+1, 1, free[0], free[1])
}

// contenders returns the free entrants, the highest score first.
func contenders(e Event) []*contender {
	busy := e.busy()
	byID := map[string]*contender{}
	var free []*contender
	for _, entrant := range e.Entrants {
		if !busy[entrant.ID] && !entrant.Left() && !entrant.Paused {
			byID[entrant.ID] = &contender{id: entrant.ID, seed: entrant.Seed}
			free = append(free, byID[entrant.ID])
		}
	}
	for _, pairing := range e.Pairings {
		for side, id := range [2]string{pairing.First, pairing.Second} {
			if c := byID[id]; c != nil {
				c.points += e.Settings.encounter(pairing, id).Points
				c.lastOpponent, c.lastRound = pairing.Opponent(id), pairing.Round
				c.firstMoves += 1 - 2*side
			}
		}
	}
	slices.SortFunc(free, func(a, b *contender) int {
		return cmp.Or(cmp.Compare(b.points, a.points), cmp.Compare(a.seed, b.seed))
	})
	return free
}

// pairByScore pairs neighbours in the ranking who did not just meet.
func pairByScore(free []*contender) [][2]*contender {
	// In an odd number the latest to be paired goes last, so nobody waits twice.
	if len(free)%2 == 1 {
		latest := 0
		for i, c := range free {
			if c.lastRound >= free[latest].lastRound {
				latest = i
			}
		}
		free = slices.Concat(free[:latest], free[latest+1:], free[latest:latest+1])
	}
	var pairs [][2]*contender
	var waiting []*contender
	for _, c := range free {
		at := slices.IndexFunc(waiting, c.mayMeet)
		if at < 0 {
			waiting = append(waiting, c)
			continue
		}
		pairs = append(pairs, [2]*contender{waiting[at], c})
		waiting = slices.Delete(waiting, at, at+1)
	}
	if len(waiting) >= 2 {
		return splitPair(pairs, waiting[0], waiting[1])
	}
	return pairs
}

// splitPair finds opponents for two who just met, in the lowest pair that suits.
func splitPair(pairs [][2]*contender, a, b *contender) [][2]*contender {
	for i, pair := range slices.Backward(pairs) {
		for side := range 2 {
			if x, y := pair[side], pair[1-side]; x.mayMeet(a) && y.mayMeet(b) {
				pairs[i] = [2]*contender{x, a}
				return append(pairs, [2]*contender{y, b})
			}
		}
	}
	return pairs
}

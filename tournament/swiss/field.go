package swiss

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/tournament/internal/matching"
)

// A field is the players to be paired in one round.
type field struct {
	ranking      []*contestant // in the order of Article 1.2
	initialColor Color
	byeScore     Points // the score that [C5] dictates for the bye, or noBye
	effort       matching.Effort
}

const noBye Points = -1

type float uint8

const (
	noFloat float = iota
	downfloat
	upfloat
)

// A contestant is what the criteria need to know about a player.
type contestant struct {
	number    int
	rank      int    // the place in field.ranking
	tpn       int    // the place by number among those who have arrived (C.04.2 Article 2.4)
	score     Points // with the virtual points
	virtual   Points
	club      string
	topscorer bool
	barred    []uint64 // one bit a rank: met before, or prohibited

	colors     []Color // of played rounds only (C.04.2 Article 3.4)
	difference int     // Whites minus Blacks (Article 1.6)
	preference Preference

	floats     [2]float // one and two rounds ago
	unplayed   int
	mayHaveBye bool
}

func (c *contestant) seat() Seat { return Seat{c.number, c.score - c.virtual, c.preference, c.virtual} }

func (c *contestant) bar(other *contestant) {
	if other != nil {
		c.barred[other.rank>>6] |= 1 << (other.rank & 63)
	}
}

// mayMeet applies the absolute criteria [C1] and [C3].
func mayMeet(a, b *contestant) bool {
	if a.barred[b.rank>>6]&(1<<(b.rank&63)) != 0 {
		return false
	}
	return a.preference.Strength != Absolute || a.preference != b.preference || a.topscorer || b.topscorer
}

func newField(e Event, round int) (*field, error) {
	if err := e.checkPairable(round); err != nil {
		return nil, err
	}
	e.Players = slices.SortedFunc(slices.Values(e.Players), func(a, b Player) int { return a.Number - b.Number })
	players := make(map[int]Player, len(e.Players))
	for _, p := range e.Players {
		players[p.Number] = p
	}

	f := &field{initialColor: e.FirstColor(), byeScore: noBye, effort: matching.Effort{Limit: e.EffortLimit}}
	present := make(map[int]*contestant, len(e.Players))
	arrived, byeGiven := 0, e.ByeInAdvance(round)
	for _, p := range e.Players {
		leftOut := round <= len(p.Results) && p.Result(round).Outcome.leftOut()
		if leftOut && !p.pairedBy(round-1) {
			continue
		}
		arrived++
		if hasBye := byeGiven && p.Result(round).Outcome.Paired(); !leftOut && !hasBye {
			c := e.contestant(p, round, players)
			c.tpn = arrived
			present[p.Number] = c
			f.ranking = append(f.ranking, c)
		}
	}
	slices.SortStableFunc(f.ranking, func(a, b *contestant) int { return cmp.Compare(b.score, a.score) })
	for rank, c := range f.ranking {
		c.rank = rank
		c.barred = make([]uint64, (len(f.ranking)+63)/64)
	}
	for _, c := range f.ranking {
		for r := 1; r < round; r++ {
			// A forfeit is no meeting (C.04.2 Article 3.5).
			if result := players[c.number].Result(r); result.Outcome.Played() {
				c.bar(present[result.Opponent])
			}
		}
	}
	for _, prohibition := range e.Prohibitions {
		prohibition.apply(round, present)
	}
	return f, nil
}

func (p Player) pairedBy(round int) bool {
	return slices.ContainsFunc(p.Results[:min(round, len(p.Results))], func(r Result) bool { return r.Outcome.Paired() })
}

func (p Prohibition) apply(round int, present map[int]*contestant) {
	if round < p.FirstRound || p.LastRound > 0 && round > p.LastRound {
		return
	}
	var group []*contestant
	for _, number := range p.Players {
		if c := present[number]; c != nil {
			group = append(group, c)
		}
	}
	for _, a := range group {
		for _, b := range group {
			a.bar(b)
		}
	}
}

func (e Event) contestant(p Player, round int, players map[int]Player) *contestant {
	c := &contestant{
		number: p.Number, club: p.Club, score: e.pairingScore(p, round), virtual: p.VirtualIn(round), mayHaveBye: e.MayHaveBye(p, round),
	}
	for r := 1; r < round; r++ {
		result := p.Result(r)
		if result.Outcome.Played() {
			c.colors = append(c.colors, result.Color)
			c.difference += result.Color.sign()
		}
	}
	c.unplayed = round - 1 - len(c.colors)
	c.preference = preferenceAfter(c.colors, c.difference)
	for ago := range min(len(c.floats), round-1) {
		c.floats[ago] = e.floatIn(round-1-ago, p, players)
	}
	// Article 1.8
	c.topscorer = round == e.Rounds && 2*c.score > Points(round-1)*max(e.Scoring.Win, e.Scoring.Draw)
	return c
}

// MayHaveBye reports whether [C2] lets a player have a round's allocated bye:
// not after one, nor after a win's points without play.
func (e Event) MayHaveBye(p Player, round int) bool {
	for r := 1; r < round; r++ {
		if o := p.Result(r).Outcome; o == AllocatedBye || !o.Played() && e.Scoring.Of(o) >= e.Scoring.Win {
			return false
		}
	}
	return true
}

// floatIn applies Article 1.4.
func (e Event) floatIn(round int, p Player, players map[int]Player) float {
	result := p.Result(round)
	if !result.Outcome.Played() {
		// As in bbpPairings, even the allocated bye must be worth more than a loss.
		if e.Scoring.Of(result.Outcome) > e.Scoring.Loss {
			return downfloat
		}
		return noFloat
	}
	switch own, theirs := e.pairingScore(p, round), e.pairingScore(players[result.Opponent], round); {
	case own > theirs:
		return downfloat
	case own < theirs:
		return upfloat
	}
	return noFloat
}

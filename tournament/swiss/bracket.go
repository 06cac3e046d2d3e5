package swiss

import (
	"slices"

	"github.com/damiera/damiera/tournament/internal/matching"
)

// pairBracket returns the pairs and the downfloaters of the best candidate
// (Article 3.8).
//
// The lower players bear on the choice only through [C4] and [C8], and seldom
// at all. So the bracket is first paired as if any downfloaters would do, and
// then as if only the next scoregroup mattered. The best of such a wider set of
// candidates, if it proves to be a real candidate, is the best real one.
func (f *field) pairBracket(movedDown, residents, lower []*contestant) ([]pair, []*contestant) {
	next, rest := splitScoregroup(lower)
	if len(next) > 0 {
		exits := fewestDownfloaters(movedDown, residents)
		b := f.solveBracket(movedDown, residents, nil, exits)
		if pairs, down := b.candidate(); f.absorbs(down, next, rest) {
			return pairs, down
		}
		if len(rest) > 0 {
			b = f.solveBracket(movedDown, residents, next, exits+fewestDownfloaters(nil, next))
			if f.canComplete(slices.Concat(b.leaving(b.nextEnd), rest)) {
				return b.candidate()
			}
		}
	}
	return f.solveBracket(movedDown, residents, lower, onlyTheBye).candidate()
}

// onlyTheBye stands for a number of exits when every unpaired player is in view.
const onlyTheBye = -1

// A bracket holds its candidates as the perfect matchings of a graph. The
// vertices are, in order: the moved-down players, the residents, the lower
// players in view, and the exits, whose mates are paired out of view or have
// the bye. Within the bracket a vertex is thus its BSN less one (Article 4.1).
type bracket struct {
	*field
	sieve   *matching.Sieve
	players []*contestant

	firstResident int
	end           int // of the bracket
	nextEnd       int // of the next scoregroup, if it is in view
	vertices      int
}

func (f *field) solveBracket(movedDown, residents, inView []*contestant, exits int) *bracket {
	next, _ := splitScoregroup(inView)
	b := &bracket{field: f, players: slices.Concat(movedDown, residents, inView), firstResident: len(movedDown)}
	b.end = b.firstResident + len(residents)
	b.nextEnd = b.end + len(next)

	n := len(b.players)
	anyMayLeave := exits != onlyTheBye
	if !anyMayLeave {
		exits = n % 2
	}
	b.vertices = n + exits
	sieve, ok := matching.NewSieve(b.vertices, func(u, v int) bool {
		if v >= n {
			return anyMayLeave || f.mayTakeBye(b.players[u])
		}
		return v >= b.firstResident && mayMeet(b.players[u], b.players[v])
	}, &f.effort)
	if !ok {
		panic("swiss: an earlier bracket broke [C4]")
	}
	b.sieve = sieve
	b.applyCriteria()
	b.takeEarliest()
	return b
}

func (b *bracket) candidate() (pairs []pair, downfloaters []*contestant) {
	for u := range b.end {
		if v := b.sieve.Mate(u); u < v && v < b.end {
			pairs = append(pairs, pair{b.players[u], b.players[v]})
		}
	}
	return pairs, b.leaving(b.end)
}

// leaving lists the players before the given vertex whose mates are not.
func (b *bracket) leaving(end int) (players []*contestant) {
	for u := range end {
		if b.sieve.Mate(u) >= end {
			players = append(players, b.players[u])
		}
	}
	return players
}

// among lists the vertices of a range whose players pass a test.
func (b *bracket) among(first, end int, test func(*contestant) bool) (vertices []int) {
	for u := first; u < end; u++ {
		if test(b.players[u]) {
			vertices = append(vertices, u)
		}
	}
	return vertices
}

func anyone(*contestant) bool { return true }

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

package swiss

import (
	"slices"

	"github.com/damiera/damiera/tournament/internal/matching"
)

// fixByeScore finds the lowest score at which the bye leaves the others a
// pairing, as [C5] asks. It reports whether the round can be paired at all.
func (f *field) fixByeScore() bool {
	if len(f.ranking)%2 == 0 {
		return f.canComplete(f.ranking)
	}
	for _, c := range slices.Backward(f.ranking) {
		if c.mayHaveBye && c.score != f.byeScore {
			f.byeScore = c.score
			if f.canComplete(f.ranking) {
				return true
			}
		}
	}
	return false
}

// mayTakeBye applies [C2] and [C5].
func (f *field) mayTakeBye(c *contestant) bool { return c.mayHaveBye && c.score == f.byeScore }

// canComplete applies [C4] to all the players not yet paired.
func (f *field) canComplete(players []*contestant) bool {
	n := len(players)
	return matching.Unmatched(n+n%2, func(u, v int) bool {
		if v == n {
			return f.mayTakeBye(players[u])
		}
		return mayMeet(players[u], players[v])
	}) == 0
}

// fewestDownfloaters counts who must be left over in a bracket, whatever lies below.
func fewestDownfloaters(movedDown, residents []*contestant) int {
	players := slices.Concat(movedDown, residents)
	return matching.Unmatched(len(players), func(u, v int) bool {
		return v >= len(movedDown) && mayMeet(players[u], players[v])
	})
}

// absorbs reports whether the downfloaters are as good for [C4] and [C8] as any
// could be: the next bracket pairs them all, floats at most one resident, and
// leaves the rest a pairing. It may miss a way, which only costs time.
func (f *field) absorbs(downfloaters, next, rest []*contestant) bool {
	if (len(downfloaters)+len(next))%2 == 1 {
		last := len(next) - 1
		next, rest = next[:last], slices.Concat(next[last:], rest)
	}
	return fewestDownfloaters(downfloaters, next) == 0 && f.canComplete(rest)
}

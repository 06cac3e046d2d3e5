package tournament

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// withClubs draws entrants whose clubs are the letters of a text, in seed order. A dash is no club.
func withClubs(t tester, s Settings, clubs string) *trial {
	e := drawnEvent(t, Settings{Format: Arena}, len(clubs))
	for i := range e.Entrants {
		e.Entrants[i].Club = strings.Trim(clubs[i:i+1], "-")
	}
	var err error
	if e.Settings, err = s.Normalise(); err == nil {
		e.Entrants, err = Draw(e.Settings, ByRating, e.Entrants)
	}
	if err != nil {
		t.Fatalf("draw: %v", err)
	}
	return &trial{Event: e, t: t}
}

func randomClubs(r *rand.Rand, field int) (clubs string) {
	letters := []string{"aab-", "abc", "aaaab", "abcdef--"}[r.IntN(4)]
	for range field {
		clubs += string(letters[r.IntN(len(letters))])
	}
	return clubs
}

func noted(pairings []Pairing) int {
	return len(slices.DeleteFunc(slices.Clone(pairings), func(p Pairing) bool { return p.Notes[NoteClubMates] == "" }))
}

// unavoidable is how many matches of a first round must be within a club, when these players have one.
func unavoidable(players []Entrant) (matches int) {
	members := map[string]int{}
	for _, entrant := range players {
		if members[entrant.Club]++; entrant.Club != "" {
			matches = max(matches, members[entrant.Club]-(len(players)+1)/2)
		}
	}
	return matches
}

func TestSwissGivesWayAsLittleAsItCan(t *testing.T) {
	gaveWay := 0
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 7))
		tr := withClubs(t, Settings{Format: Swiss, Rounds: 4, ApartRounds: 2}, randomClubs(r, 8+r.IntN(3)))
		expect(t, "club-mates in round 1", noted(tr.advance().Due), unavoidable(tr.Entrants))
		first, entrants := tr.Pairings, tr.byID()
		tr.favouritesWin()
		// After one round, only a rematch and a second bye are illegal.
		var fewest func(ids []string) int
		fewest = func(ids []string) int {
			least := len(ids) * 100
			for i := 1; i < len(ids); i++ {
				a, b := ids[0], ids[i]
				if !slices.ContainsFunc(first, func(p Pairing) bool { return p.Has(a) && p.Opponent(a) == b }) {
					mates := fewest(slices.Concat(ids[1:i], ids[i+1:]))
					if b != "" && entrants[a].Club != "" && entrants[a].Club == entrants[b].Club {
						mates++
					}
					least = min(least, mates)
				}
			}
			return least
		}
		ids := make([]string, len(entrants)+len(entrants)%2)
		for i := range len(entrants) {
			ids[i] = strconv.Itoa(i + 1)
		}
		expect(t, "club-mates in round 2", noted(tr.open()), fewest(ids))
		gaveWay += noted(tr.open())
		tr.favouritesWin()
		expect(t, "notes in round 3", noted(tr.open()), 0)
	}
	expect(t, "it had to give way", gaveWay > 50, true)
}

func TestSwissOfOneClubOrWithoutTheWishPairsByTheRules(t *testing.T) {
	plain := startTrial(t, Settings{Format: Swiss, Rounds: 4}, 13)
	plain.playOut()
	for apart, clubs := range map[int]string{0: "ababababababa", 4: "aaaaaaaaaaaaa"} {
		tr := withClubs(t, Settings{Format: Swiss, Rounds: 4, ApartRounds: apart}, clubs)
		tr.advance()
		tr.playOut()
		expect(t, clubs, describe(tr.Pairings), describe(plain.Pairings))
	}
}

func TestBracketMovesClubMatesOnlyWithinTheirBands(t *testing.T) {
	tr := withClubs(t, Settings{Format: SingleElimination, ApartRounds: 2}, "a-b-b--a")
	expect(t, "boards", describe(tr.advance().Due), "1-7 4-5 2-8 3-6")
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 8))
		field := 2 + r.IntN(40)
		tr := withClubs(t, Settings{Format: DoubleElimination, ApartRounds: 1 + r.IntN(3)}, randomClubs(r, field))
		byes := 1<<bracketRounds(field) - field
		for _, entrant := range tr.Entrants {
			earned := seedOf(entrant.ID)
			expect(t, "band", bits.Len(uint(entrant.Seed-1)), bits.Len(uint(earned-1)))
			expect(t, "bye", entrant.Seed <= byes, earned <= byes)
		}
		opening := slices.DeleteFunc(tr.advance().Due, func(p Pairing) bool { return p.Round > 1 })
		expect(t, "club-mates in round 1", noted(opening), unavoidable(tr.Entrants[byes:]))
	}
}

func TestGroupsAreDrawnApartWithinTheirRows(t *testing.T) {
	tr := withClubs(t, Settings{Format: GroupsKnockout, Groups: 3, ApartRounds: 1}, "abccbaabc")
	for _, entrant := range tr.Entrants {
		expect(t, "row", (entrant.Seed-1)/3, (seedOf(entrant.ID)-1)/3)
	}
	tr.advance()
	tr.playOut()
	expect(t, "club-mates who met in a group", noted(tr.Pairings), 0)
	crowded := withClubs(t, Settings{Format: GroupsKnockout, Groups: 2, ApartRounds: 1}, "aaa-")
	expect(t, "three in two groups", noted(crowded.advance().Due), 1)
}

func BenchmarkClubMatesApart(b *testing.B) {
	for format, field := range map[Format]int{SingleElimination: 512, Swiss: 1000} {
		b.Run(string(format), func(b *testing.B) {
			for b.Loop() {
				withClubs(b, Settings{Format: format, Rounds: 9, ApartRounds: 9}, strings.Repeat("aabaacab", field/8)).advance()
			}
		})
	}
}

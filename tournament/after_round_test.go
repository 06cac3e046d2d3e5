package tournament

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strconv"
	"testing"
)

// The standings are kept as each round ends, before the next is paired, and must come back once all are played.
func TestStandingsAfterARoundAreThoseThatStoodThen(t *testing.T) {
	for _, format := range []Format{Swiss, RoundRobin, Keizer, SingleElimination, DoubleElimination, GroupsKnockout, Arena} {
		for seed := range uint64(40) {
			random := rand.New(rand.NewPCG(14, seed))
			field := 4 + random.IntN(14)
			if format == DoubleElimination {
				field = 4 << random.IntN(3) // After a bye, a match is published before the others of its round.
			}
			settings := randomSettings(random, format, field)
			settings.Rounds = 2 + field/5
			tr := startTrial(labelled{t, fmt.Sprintf("%s, seed %d: ", format, seed)}, settings, field)
			var kept [][]Standing
			for !tr.finished {
				for _, p := range tr.open() {
					result := randomResult(random, p)
					for p.Stage.NeedsWinner() && result.Outcome == BothLose {
						result = randomResult(random, p)
					}
					tr.record(p.Slot, result)
				}
				kept = append(kept, tr.Standings())
				if tr.Closed = format == Arena && len(kept) == 5; format == Swiss && tr.RoundDue() > 0 {
					latecomer, err := tr.Admit(Entrant{ID: strconv.Itoa(100 + len(kept)), Lot: 100 + len(kept)})
					if err == nil {
						tr.Entrants = append(tr.Entrants, latecomer)
					}
				}
				if _, err := tr.Next(); errors.Is(err, ErrDeadEnd) {
					break
				}
				tr.advance()
			}
			if format == SingleElimination || format == GroupsKnockout {
				kept = keptThroughByes(tr, kept)
			}
			if tr.RoundsPaired() != len(kept) {
				tr.t.Fatalf("%d rounds are counted, and %d were played", tr.RoundsPaired(), len(kept))
			}
			for i, want := range kept {
				if got := tr.AfterRound(i + 1).Standings(); want != nil && !reflect.DeepEqual(got, want) {
					tr.t.Fatalf("after round %d: %s, want %s", i+1, ranking(got), ranking(want))
				}
			}
		}
	}
}

// keptThroughByes blanks the rounds of a bracket with byes, where matches of two rounds are played side by side.
func keptThroughByes(tr *trial, kept [][]Standing) [][]Standing {
	for _, p := range tr.Pairings {
		if p.Stage.NeedsWinner() && p.IsBye() {
			groups := tr.lastRound(StageRounds)
			return append(kept[:groups], make([][]Standing, tr.lastRound(StageKnockout))...)
		}
	}
	return kept
}

func TestALaterDepartureLeavesEarlierStandings(t *testing.T) {
	tr := startTrial(t, Settings{Format: RoundRobin}, 8)
	tr.favouritesWin()
	before := ranking(tr.Standings())
	tr.favouritesWin()
	gone, err := tr.Withdraw("1")
	gone.Disqualified = true
	tr.replace(gone, err)
	tr.playOut()
	expect(t, "after round 1", ranking(tr.AfterRound(1).Standings()), before)
	expect(t, "their rank after round 3", rowOf(tr.AfterRound(3).Standings(), "1").Rank, 8)
}

func TestACategoryKeepsItsSharedRanks(t *testing.T) {
	tr := startTrial(t, Settings{Format: SingleElimination}, 8)
	tr.playOut()
	var ranks []int
	for _, row := range Among(tr.Standings(), func(e Entrant) bool { return e.Seed%2 == 0 }) {
		ranks = append(ranks, row.Rank)
	}
	expect(t, "the ranks of seeds 2, 4, 6 and 8", fmt.Sprint(ranks), "[1 2 3 3]")
}

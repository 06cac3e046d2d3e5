package tournament

import (
	"errors"
	"math/rand/v2"
	"testing"
)

func TestStandardSeeding(t *testing.T) {
	tr := startTrial(t, Settings{Format: SingleElimination}, 8)
	expect(t, "round 1", describe(tr.Pairings), "1-8 4-5 2-7 3-6")
	tr.playOut()
	expect(t, "standings", ranking(tr.Standings()), "1:1 2:2 3:3 3:4 5:5 5:6 5:7 5:8")
}

func TestByesGoToTopSeedsAndNeedNoGames(t *testing.T) {
	tr := startTrial(t, Settings{Format: SingleElimination}, 5)
	expect(t, "published", describe(tr.Pairings), "1- 4-5 2- 3- 2-3")
	expect(t, "a bye's result", tr.Pairings[0].Result, Result{Outcome: FirstWins})
	expect(t, "points of a bye", rowOf(tr.Standings(), "1").Points, 0)
}

func TestThirdPlaceIsWaitedFor(t *testing.T) {
	tr := startTrial(t, Settings{Format: SingleElimination, ThirdPlace: true}, 4)
	tr.favouritesWin()
	expect(t, "finished with third place open", tr.beat("1", "2").Finished, false)
	expect(t, "finished", tr.beat("4", "3").Finished, true)
	expect(t, "standings", ranking(tr.Standings()), "1:1 2:2 3:4 4:3")
}

func TestSizeMatchesWhatIsPlayed(t *testing.T) {
	for _, s := range []Settings{
		{Format: SingleElimination, ThirdPlace: true}, {Format: DoubleElimination, SingleFinal: true},
		{Format: RoundRobin, Cycles: 2}, {Format: GroupsKnockout},
	} {
		for _, field := range []int{2, 3, 5, 8, 13, 16} {
			tr := startTrial(t, s, field)
			rounds, matches := 0, 0
			for ; !tr.finished; rounds++ {
				matches += len(tr.open())
				tr.favouritesWin()
			}
			if size := tr.Settings.Size(field); size.Matches != matches || size.Rounds < rounds || size.Rounds > rounds+1 {
				t.Errorf("%s of %d: size %+v, but played %d rounds and %d matches", s.Format, field, size, rounds, matches)
			}
		}
	}
}

func TestDoubleNoShowGivesTheNextOpponentAWalkover(t *testing.T) {
	tr := startTrial(t, Settings{Format: SingleElimination}, 4)
	tr.end("1", "4", doubleForfeit)
	expect(t, "finished", tr.beat("3", "2").Finished, true)
	expect(t, "standings", ranking(tr.Standings()), "1:3 2:1 2:2 2:4")
}

func TestLoserNeverWaitsAgainstABye(t *testing.T) {
	tr := startTrial(t, Settings{Format: DoubleElimination}, 5)
	tr.beat("4", "5")
	tr.beat("2", "3")
	expect(t, "open", describe(tr.open()), "1-4 3-5")
}

func TestSecondFinal(t *testing.T) {
	toFinal := func(s Settings) *trial {
		tr := startTrial(t, s, 4)
		for range 3 {
			tr.favouritesWin()
		}
		expect(t, "the final", describe(tr.open()), "1-2")
		return tr
	}
	tr := toFinal(Settings{Format: DoubleElimination})
	expect(t, "over when the unbeaten finalist wins", tr.beat("1", "2").Finished, true)
	expect(t, "standings", ranking(tr.Standings()), "1:1 2:2 3:3 4:4")

	tr = toFinal(Settings{Format: DoubleElimination})
	expect(t, "due when the unbeaten finalist loses", describe(tr.beat("2", "1").Due), "1-2")
	expect(t, "over after the second final", tr.beat("2", "1").Finished, true)
	expect(t, "standings", ranking(tr.Standings()), "1:2 2:1 3:3 4:4")

	tr = toFinal(Settings{Format: DoubleElimination, SingleFinal: true})
	expect(t, "over without a second final", tr.beat("2", "1").Finished, true)
}

func TestDoubleForfeitInUpperBracketCostsOneLifeEach(t *testing.T) {
	tr := startTrial(t, Settings{Format: DoubleElimination}, 4)
	due := tr.end("1", "4", doubleForfeit).Due
	expect(t, "due", describe(due), "1-4")
	expect(t, "stage", due[0].Stage, StagePlayIn)
}

func TestDropInsPutOffRematches(t *testing.T) {
	// The first lower round in which a rematch cannot be avoided.
	for field, earliest := range map[int]int{8: 3, 16: 4, 32: 5, 64: 6} {
		for run := range 8 {
			random := rand.New(rand.NewPCG(uint64(field), uint64(run)))
			tr := startTrial(t, Settings{Format: DoubleElimination}, field)
			met := map[[2]string]bool{}
			for !tr.finished {
				for _, p := range tr.open() {
					if met[[2]string{p.First, p.Second}] && p.Stage == StageLower && p.Round < earliest {
						t.Fatalf("field %d: rematch in lower round %d", field, p.Round)
					}
					met[[2]string{p.First, p.Second}], met[[2]string{p.Second, p.First}] = true, true
					tr.record(p.Slot, winFor(p, []string{p.First, p.Second}[random.IntN(2)]))
				}
				tr.advance()
			}
		}
	}
}

func TestCorrectionResetsOnlyWhatDependsOnIt(t *testing.T) {
	tr := startTrial(t, Settings{Format: SingleElimination}, 8)
	tr.playOut()
	first := tr.meeting("4", "5")

	tr.record(first.Slot, Result{Outcome: FirstWins, FirstGames: 2, SecondGames: 1})
	expect(t, "reset by a new score", describe(tr.Resets()), "")

	tr.record(first.Slot, winFor(first, "5"))
	expect(t, "reset by a new winner", describe(tr.Resets()), "1-4 1-2")
	step := tr.advance()
	expect(t, "due", describe(step.Due), "1-5")
	expect(t, "finished", step.Finished, false)
	expect(t, "the other semi-final's winner", tr.meeting("2", "3").Winner(), "2")
}

func TestBadResultsAreRefused(t *testing.T) {
	tr := startTrial(t, Settings{Format: SingleElimination}, 3)
	bye, match := tr.Pairings[0].Slot, tr.meeting("2", "3").Slot
	for _, c := range []struct {
		slot   Slot
		result Result
		want   error
	}{
		{bye, Result{Outcome: FirstWins}, ErrUnknownMatch},
		{match, Result{Outcome: Drawn}, ErrNeedsWinner},
		{match, Result{Outcome: FirstWins, SecondGames: 1}, ErrBadResult},
		{match, Result{Outcome: FirstWins, DrawnGames: -1}, ErrBadResult},
		{match, Result{}, ErrBadResult},
	} {
		if _, err := tr.WithResult(c.slot, c.result); !errors.Is(err, c.want) {
			t.Errorf("%+v: got %v, want %v", c.result, err, c.want)
		}
	}
}

func TestLatecomerFillsAByeWhoseHolderHasNotBegun(t *testing.T) {
	tr := startTrial(t, Settings{Format: SingleElimination}, 5)
	tr.Pairings[len(tr.Pairings)-1].Begun = true // 2 against 3, who both had byes
	step := tr.replace(tr.Admit(Entrant{ID: "late"}))
	expect(t, "reset", describe(step.Reset), "1-")
	expect(t, "due", describe(step.Due), "1-late")
	if _, err := tr.Admit(Entrant{ID: "later"}); !errors.Is(err, ErrNoPlace) {
		t.Fatalf("second latecomer: %v", err)
	}
}

func TestBracketShape(t *testing.T) {
	nodes := startTrial(t, Settings{Format: SingleElimination}, 3).Bracket()
	expect(t, "nodes", len(nodes), 3)
	expect(t, "the bye's empty side", nodes[0].Sides[1], Side{Seed: 4, Vacant: true})
	final := nodes[2]
	expect(t, "the side that is known", final.Sides[0], Side{Entrant: "1", From: nodes[0].Slot})
	expect(t, "the side that is not", final.Sides[1], Side{From: nodes[1].Slot})
	expect(t, "rounds after the semi-final", nodes[1].ToFinal, 1)
}

func TestEventEndsWhenEveryoneHasWithdrawn(t *testing.T) {
	for _, format := range []Format{SingleElimination, DoubleElimination, RoundRobin, GroupsKnockout, Arena} {
		tr := startTrial(t, Settings{Format: format}, 7)
		tr.favouritesWin()
		for _, entrant := range tr.Entrants {
			tr.withdraw(entrant.ID)
		}
		expect(t, string(format)+" finished", tr.finished, true)
		expect(t, "open", describe(tr.open()), "")
	}
}

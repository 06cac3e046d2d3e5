package tournament

import (
	"errors"
	"testing"
)

func TestArenaPairsByScoreWithoutAnImmediateRematch(t *testing.T) {
	tr := startTrial(t, Settings{Format: Arena}, 4)
	expect(t, "first pairings", describe(tr.open()), "1-2 3-4")
	expect(t, "due while only 1 and 2 are free", describe(tr.beat("2", "1").Due), "")
	expect(t, "winners meet, and so do losers", describe(tr.beat("3", "4").Due), "2-3 4-1")
}

func TestArenaPairsWhoeverWaitedFirst(t *testing.T) {
	tr := startTrial(t, Settings{Format: Arena}, 3)
	expect(t, "due", describe(tr.beat("1", "2").Due), "3-1")
	expect(t, "due", describe(tr.beat("1", "3").Due), "2-3")
}

func TestOnlyAnIdleArenaOfTwoHasARematch(t *testing.T) {
	tr := startTrial(t, Settings{Format: Arena}, 4)
	tr.beat("1", "2")
	expect(t, "rematch while others play", tr.Rematch().First, "")
	tr.Entrants[2].Paused, tr.Entrants[3].Paused = true, true
	tr.beat("3", "4")
	expect(t, "rematch", describe([]Pairing{tr.Rematch()}), "2-1")
	tr.Closed = true
	expect(t, "rematch once closed", tr.Rematch().First, "")
}

func TestArenaWaitsForTheLastResult(t *testing.T) {
	tr := startTrial(t, Settings{Format: Arena}, 4)
	tr.Closed = true
	expect(t, "finished with a match running", tr.beat("1", "2").Finished, false)
	step := tr.beat("3", "4")
	expect(t, "finished", step.Finished, true)
	expect(t, "due", describe(step.Due), "")
}

func TestLeavingAndRejoiningEarnsNothing(t *testing.T) {
	tr := startTrial(t, Settings{Format: Arena, Points: Points{Win: 3, Draw: 2, Loss: 1}}, 4)
	for range 3 {
		tr.withdraw("4")
		tr.favouritesWin()
		tr.replace(tr.Return("4"))
	}
	expect(t, "points", rowOf(tr.Standings(), "4").Points, 0)
}

func TestPausedEntrantIsNotPaired(t *testing.T) {
	tr := &trial{Event: drawnEvent(t, Settings{Format: Arena}, 3), t: t}
	tr.Entrants[0].Paused = true
	expect(t, "due", describe(tr.advance().Due), "2-3")
}

func TestNoReturnToABracket(t *testing.T) {
	tr := startTrial(t, Settings{Format: SingleElimination}, 4)
	tr.withdraw("4")
	if _, err := tr.Return("4"); !errors.Is(err, ErrNoReturn) {
		t.Fatalf("got %v", err)
	}
}

func BenchmarkArenaStandings(b *testing.B) {
	tr := startTrial(b, Settings{Format: Arena}, 2000)
	for range 10 {
		for i, p := range tr.Pairings {
			if p.Open() {
				tr.Pairings[i].Result = winFor(p, p.First)
			}
		}
		tr.advance()
	}
	for b.Loop() {
		tr.Standings()
	}
}

package tournament

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"testing"
)

func TestBergerTableForSix(t *testing.T) {
	tr := startTrial(t, Settings{Format: RoundRobin}, 6)
	var rounds []string
	for !tr.finished {
		rounds = append(rounds, describe(tr.open()))
		tr.favouritesWin()
	}
	expect(t, "rounds", strings.Join(rounds, " / "), "1-6 2-5 3-4 / 6-4 5-3 1-2 / 2-6 3-1 4-5 / 6-5 1-4 2-3 / 3-6 4-2 5-1")
}

func TestRestRoundScoresNothing(t *testing.T) {
	tr := startTrial(t, Settings{Format: RoundRobin}, 3)
	tr.playOut()
	expect(t, "pairings", len(tr.Pairings), 3)
	expect(t, "points of the last", rowOf(tr.Standings(), "3").Points, 0)
}

func TestLeaguePublishesEveryFixture(t *testing.T) {
	tr := startTrial(t, Settings{Format: RoundRobin, AnyOrder: true, Cycles: 2}, 4)
	expect(t, "open", len(tr.open()), 12)
}

func TestLatecomerTakesTheRestSlot(t *testing.T) {
	tr := startTrial(t, Settings{Format: RoundRobin}, 3)
	expect(t, "due", describe(tr.replace(tr.Admit(Entrant{ID: "4"})).Due), "1-4")
	if _, err := tr.Admit(Entrant{ID: "5"}); !errors.Is(err, ErrNoPlace) {
		t.Fatalf("latecomer to an even table: %v", err)
	}
}

func TestWithdrawalFromARoundRobin(t *testing.T) {
	after := func(rounds int) *trial {
		tr := startTrial(t, Settings{Format: RoundRobin}, 6)
		for range rounds {
			tr.favouritesWin()
		}
		tr.withdraw("1")
		tr.playOut()
		return tr
	}
	early := after(2).Standings()
	expect(t, "struck", ranking(early), "1:2 2:3 3:4 4:5 5:6 6:1")
	expect(t, "matches counted", len(rowOf(early, "2").Encounters), 4)
	expect(t, "points of the struck", rowOf(early, "1").Points, 0)

	late := after(3).Standings()
	expect(t, "points kept", rowOf(late, "1").Points, 6)
	expect(t, "points of 5, who beat 6 and was awarded 1", rowOf(late, "5").Points, 4)
}

func TestTieBreaksShowEachRoundsShare(t *testing.T) {
	tr := startTrial(t, Settings{Format: RoundRobin}, 4)
	tr.beat("4", "1")
	tr.beat("2", "3")
	tr.beat("3", "4")
	tr.beat("1", "2")
	tr.beat("2", "4")
	tr.beat("1", "3")
	rows := tr.Standings()
	expect(t, "standings", ranking(rows), "1:1 2:2 3:3 4:4")
	expect(t, "tie-breaks of 1", fmt.Sprint(rows[0].TieBreaks), "["+
		"{direct_encounter 2 [{2 2 2 false}]} {wins 2 [{2 2 1 false} {3 3 1 false}]} "+
		"{sonneborn_berger 6 [{2 2 4 false} {3 3 2 false}]} "+
		"{game_difference 1 [{1 4 -1 false} {2 2 1 false} {3 3 1 false}]} {lot 1 []}]")

	tr.Settings.TieBreaks = []TieBreak{SonnebornBerger}
	expect(t, "by Sonneborn-Berger", ranking(tr.Standings()), "1:1 2:2 3:4 4:3")
	tr.Settings.TieBreaks = []TieBreak{Wins}
	expect(t, "by wins", ranking(tr.Standings()), "1:1 1:2 3:3 3:4")
}

func TestDirectEncounterNeedsAllTheTiedToHaveMet(t *testing.T) {
	tr := startTrial(t, Settings{Format: RoundRobin, TieBreaks: []TieBreak{DirectEncounter}}, 4)
	tr.end("1", "4", Result{Outcome: Drawn})
	tr.end("2", "3", Result{Outcome: Drawn})
	expect(t, "value", tr.Standings()[0].TieBreaks[0].Value, 0)
}

func TestCountingSingleGames(t *testing.T) {
	tr := startTrial(t, Settings{Format: RoundRobin, CountedGames: 2}, 4)
	tr.end("1", "4", Result{Outcome: FirstWins, FirstGames: 1, DrawnGames: 1})
	tr.end("2", "3", Result{Outcome: FirstWins, Forfeit: true})
	var points []float64
	for _, row := range tr.Standings() {
		points = append(points, row.Points)
	}
	expect(t, "points", fmt.Sprint(points), "[4 3 1 0]")
	if _, err := tr.WithResult(tr.Pairings[0].Slot, Result{Outcome: FirstWins, FirstGames: 3}); err == nil {
		t.Fatal("three games fitted a two-game encounter")
	}
}

func TestSnakeSeeding(t *testing.T) {
	var groups []int
	for _, entrant := range drawnEvent(t, Settings{Format: GroupsKnockout, Groups: 3}, 8).Entrants {
		groups = append(groups, entrant.Group)
	}
	expect(t, "groups", fmt.Sprint(groups), "[1 2 3 3 2 1 1 2]")
}

func TestGroupMatesAreKeptApart(t *testing.T) {
	for groups := 1; groups <= 24; groups++ {
		for places := 1; places <= qualifiersOption.Max; places++ {
			sides := qualifierSides(groups, places)
			sectionSize := len(sides) >> bits.Len(uint(places-1))
			inSection, withPlace := map[[2]int]bool{}, map[[2]int]bool{}
			for at, side := range sides {
				if !side.Vacant {
					inSection[[2]int{side.Group, at / sectionSize}] = true
					withPlace[[2]int{side.Group, side.Place}] = side.Group > 0
				}
			}
			if len(inSection) != groups*places || len(withPlace) != groups*places {
				t.Fatalf("%d groups of %d are badly placed: %+v", groups, places, sides)
			}
		}
	}
}

func groupsPlayed(t *testing.T) *trial {
	tr := startTrial(t, Settings{Format: GroupsKnockout}, 8)
	for range 3 {
		tr.favouritesWin()
	}
	expect(t, "semi-finals", describe(tr.open()), "1-3 2-4")
	return tr
}

func TestFinishedGroupsStandAfterAWithdrawal(t *testing.T) {
	tr := groupsPlayed(t)
	before := ranking(slices.Concat(tr.Tables()...))
	entrant, err := tr.Withdraw("1")
	entrant.Disqualified = true
	step := tr.replace(entrant, err)
	expect(t, "forfeited", describe(step.Forfeited), "1-3")
	expect(t, "reset", describe(step.Reset), "")
	expect(t, "tables", ranking(slices.Concat(tr.Tables()...)), before)
	tr.playOut()
	expect(t, "standings", ranking(tr.Standings()), "1:2 2:3 3:4 4:5 4:6 6:7 6:8 8:1")
}

func TestGroupCorrectionResetsOnlyItsQualifiersMatches(t *testing.T) {
	tr := groupsPlayed(t)
	step := tr.beat("5", "4")
	expect(t, "reset", describe(step.Reset), "2-4")
	expect(t, "due", describe(step.Due), "2-5")
}

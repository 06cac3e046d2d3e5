package tournament

import (
	"errors"
	"fmt"
	"slices"
	"testing"
)

func startSwiss(t *testing.T, field, rounds int) *trial {
	t.Helper()
	return startTrial(t, Settings{Format: Swiss, Rounds: rounds, Swiss: SwissOptions{TopSeedMoves: sideFirst}}, field)
}

func (tr *trial) round(number int) []Pairing {
	return slices.DeleteFunc(slices.Clone(tr.Pairings), func(p Pairing) bool { return p.Round != number })
}

func (tr *trial) requestByes(id string, rounds ...int) { tr.byID()[id].ByeRounds = rounds }

func pointsByRound(row Standing) (text string) {
	for _, enc := range row.Encounters {
		text += fmt.Sprintf("%d:%v ", enc.Round, enc.Points)
	}
	return text
}

func TestSwissPairsARoundOnceAndExplainsIt(t *testing.T) {
	tr := startSwiss(t, 7, 3)
	expect(t, "round 1", describe(tr.Pairings), "1-4 5-2 3-6 7-")
	tr.beat("1", "4")
	tr.beat("2", "5")
	expect(t, "pairings due while a match is open", len(tr.advance().Due), 0)
	expect(t, "round 2", describe(tr.beat("3", "6").Due), "7-1 2-3 4-5 6-")
	expect(t, "pairings due when asked again", len(tr.advance().Due), 0)
	expect(t, "notes", fmt.Sprint(tr.meeting("2", "3").Notes),
		"map[color_rule:both_preferences first_due:first first_score:2 second_due:second second_score:2]")
}

func TestSwissWaitsForItsLastResult(t *testing.T) {
	tr := startSwiss(t, 4, 1)
	expect(t, "finished", tr.beat("1", "3").Finished, false)
	expect(t, "finished", tr.beat("2", "4").Finished, true)
}

func TestSwissFirstColourGoesByLot(t *testing.T) {
	for lot, want := range map[int]string{1: "1-2", 2: "2-1"} {
		e := drawnEvent(t, Settings{Format: Swiss, Rounds: 1}, 2)
		e.Entrants[0].Lot = lot
		step, _ := e.Next()
		expect(t, "round 1", describe(step.Due), want)
	}
}

func TestSwissRequestedByeScoresOnceAndNotInTheLastRound(t *testing.T) {
	tr := startSwiss(t, 12, 4)
	tr.requestByes("1", 2, 3)
	tr.requestByes("2", 4)
	tr.playOut()
	expect(t, "two requests", pointsByRound(rowOf(tr.Standings(), "1")), "1:2 2:1 3:0 4:2 ")
	expect(t, "a last-round request", pointsByRound(rowOf(tr.Standings(), "2")), "1:2 2:2 3:2 4:0 ")
}

func TestSwissByePointsCanBeChanged(t *testing.T) {
	options := SwissOptions{AllocatedBye: new(1.0), RequestedBye: new(0.5), LastRoundBye: true}
	tr := &trial{Event: drawnEvent(t, Settings{Format: Swiss, Rounds: 1, Swiss: options}, 4), t: t}
	tr.requestByes("1", 1)
	tr.advance()
	tr.playOut()
	expect(t, "requested", rowOf(tr.Standings(), "1").Points, 0.5)
	expect(t, "allocated", rowOf(tr.Standings(), "4").Points, 1.0)
}

func TestPairingASwissRoundChangesNoPointOrTieBreak(t *testing.T) {
	settings := Settings{Format: Swiss, Rounds: 5, Swiss: SwissOptions{MissedRound: 0.5}, TieBreaks: Swiss.TieBreaks()}
	tr := startTrial(t, settings, 13)
	tr.requestByes("2", 2, 3)
	tr.requestByes("5", 4)
	for round := 1; !tr.finished; round++ {
		if round == 2 {
			tr.withdraw("7")
		}
		for _, p := range tr.open() {
			tr.record(p.Slot, winFor(p, p.Second))
		}
		before := fmt.Sprint(tr.Standings())
		tr.advance()
		expect(t, fmt.Sprint("standings after round ", round), fmt.Sprint(tr.Standings()), before)
	}
}

func TestSwissLeavingAndRejoiningEarnsNothing(t *testing.T) {
	tr := startSwiss(t, 10, 4)
	tr.withdraw("1")
	tr.favouritesWin()
	tr.replace(tr.Return("1"))
	tr.replace(tr.Admit(Entrant{ID: "11"}))
	for _, id := range []string{"1", "11"} {
		expect(t, "points of "+id, rowOf(tr.Standings(), id).Points, 0)
	}
	tr.favouritesWin()
	seats := seatsOf(tr.round(3))
	expect(t, "both paired in round 3", seats["1"] && seats["11"], true)
}

func TestSwissEndsWhenEveryoneHasWithdrawn(t *testing.T) {
	tr := startSwiss(t, 4, 3)
	for i := range tr.Entrants {
		tr.Entrants[i].Exit = ExitRetired
	}
	step := tr.advance()
	expect(t, "finished", step.Finished, true)
	expect(t, "due", len(step.Due), 0)
}

func TestSwissCorrectionChangesOnlyScoresAndLaterRounds(t *testing.T) {
	tr := startSwiss(t, 8, 3)
	tr.favouritesWin()
	published := describe(tr.Pairings)
	step := tr.beat("5", "1")
	expect(t, "step", len(step.Reset)+len(step.Due), 0)
	expect(t, "pairings", describe(tr.Pairings), published)
	expect(t, "points", rowOf(tr.Standings(), "5").Points, 2)
	tr.favouritesWin()
	for _, p := range tr.round(3) {
		if p.First == "1" {
			expect(t, "score that round 3 was paired on", p.Notes[NoteFirstScore], "2")
		} else if p.Second == "1" {
			expect(t, "score that round 3 was paired on", p.Notes[NoteSecondScore], "2")
		}
	}
}

func TestSwissTieBreaksCountMatchesAndShowEachRound(t *testing.T) {
	tr := startSwiss(t, 3, 2)
	tr.end("1", "2", Result{Outcome: FirstWins, FirstGames: 2, SecondGames: 1, DrawnGames: 4})
	tr.end("1", "3", Result{Outcome: Drawn, FirstGames: 1, SecondGames: 1})
	rows := tr.Standings()
	expect(t, "ranking", ranking(rows), "1:1 2:3 3:2")
	// The bye counts against a dummy, whose score is capped at two draws.
	expect(t, "Buchholz Cut-1 of 3", fmt.Sprint(rowOf(rows, "3").TieBreaks[0]), "{buchholz_cut1 3 [{1  2 true} {2 1 3 false}]}")
	expect(t, "Sonneborn-Berger of 1", fmt.Sprint(rowOf(rows, "1").TieBreaks[2]), "{sonneborn_berger 7 [{1 2 4 false} {2 3 3 false}]}")
}

func TestSwissRanksTheDisqualifiedLastAndSharesRanks(t *testing.T) {
	tr := startTrial(t, Settings{Format: Swiss, Rounds: 1, TieBreaks: []TieBreak{Buchholz}}, 6)
	tr.playOut()
	tr.byID()["1"].Disqualified = true
	expect(t, "ranking", ranking(tr.Standings()), "1:2 1:3 3:4 3:5 3:6 6:1")
}

func TestSwissWarnsOfTooManyRounds(t *testing.T) {
	for field, want := range map[int]string{4: "[too_many_rounds]", 5: "[may_run_out_of_pairings]", 9: "[]"} {
		expect(t, "warnings", fmt.Sprint(Settings{Format: Swiss, Rounds: 5}.Warnings(field)), want)
	}
}

func TestSwissSettingsAreChecked(t *testing.T) {
	for want, s := range map[string]Settings{
		"rounds":               {},
		"tie_breaks":           {Rounds: 5, TieBreaks: []TieBreak{Lot, Buchholz}},
		"swiss.allocated_bye":  {Rounds: 5, Swiss: SwissOptions{AllocatedBye: new(3.0)}},
		"swiss.requested_bye":  {Rounds: 5, Swiss: SwissOptions{RequestedBye: new(0.3)}},
		"swiss.missed_round":   {Rounds: 5, Swiss: SwissOptions{MissedRound: 2}},
		"swiss.scoring_byes":   {Rounds: 5, Swiss: SwissOptions{ScoringByes: new(-1)}},
		"swiss.top_seed_moves": {Rounds: 5, Swiss: SwissOptions{TopSeedMoves: "white"}},
	} {
		s.Format = Swiss
		_, err := s.Normalise()
		if got, ok := errors.AsType[*SettingError](err); !ok || got.Setting != want {
			t.Errorf("error = %v, want one about %s", err, want)
		}
	}
}

package tournament

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// boards reads "1-2 3- 4?": a match, the allocated bye, and someone who sits out.
func boards(text string) (pairings []Pairing) {
	for board := range strings.FieldsSeq(text) {
		board, sitsOut := strings.CutSuffix(board, "?")
		first, second, _ := strings.Cut(board, "-")
		pairings = append(pairings, Pairing{First: first, Second: second, Requested: sitsOut})
	}
	return pairings
}

// decideWithoutAdvancing ends the round and leaves the next one unpublished.
func (tr *trial) decideWithoutAdvancing() {
	for _, p := range tr.open() {
		tr.record(p.Slot, winFor(p, min(p.First, p.Second)))
	}
}

func TestSwissRoundByHandKeepsTheAbsoluteCriteria(t *testing.T) {
	tr := startSwiss(t, 7, 4) // 1-4 5-2 3-6 7-
	_, err := tr.CheckRound(boards("1-2"))
	expect(t, "while playing", fmt.Sprint(err), "no_round_due []")
	tr.decideWithoutAdvancing()
	tr.Settings.SwissLimits.Forbidden = [][2]string{{"5", "3"}}
	for text, want := range map[string]string{
		"1-2 3-4 5-6":          "not_seated [7]",
		"1-2 3-4 5-6 7-9":      "not_playing [9]",
		"1-2 3-4 5-6 7-1":      "seated_twice [1]",
		"1-2 3-4 5-6 7-":       "second_bye [7]",
		"4-1 2-3 5-7 6-":       "rematch [4 1]",
		"1-2 3-5 4-7 6-":       "forbidden_pair [3 5]",
		"1-2 3-7 4- 5- 6?":     "two_byes_in_round [4 5]",
		"1? 2? 3? 4? 5? 6? 7?": "no_boards []",
	} {
		_, err := tr.CheckRound(boards(text))
		expect(t, text, fmt.Sprint(err), want)
	}

	tr.requestByes("6", 2)
	byRules, _ := tr.Next()
	round, err := tr.CheckRound(append(byRules.Due[1:2], boards("4? 1-7 5-")...))
	expect(t, "error", err, nil)
	expect(t, "round", describe(round), "2-3 1-7 4- 5- 6-")
	expect(t, "a board of the rules", round[0].Notes[NoteColorRule], "both_preferences")
	expect(t, "a board turned round", round[1].Notes[NoteByHand], "true")
	tr.Event = tr.Apply(Step{Due: round})
	tr.Closed = true
	tr.favouritesWin()
	rows := tr.Standings()
	expect(t, "points of the three byes", fmt.Sprint(rowOf(rows, "4").Points, rowOf(rows, "5").Points, rowOf(rows, "6").Points), "0 2 1")
}

func TestSwissDeadEndIsReportedAndCanBePairedByHandOrClosed(t *testing.T) {
	tr := startSwiss(t, 4, 5)
	tr.favouritesWin()
	tr.favouritesWin()
	tr.decideWithoutAdvancing()
	step, err := tr.Next()
	expect(t, "dead end", errors.Is(err, ErrDeadEnd) && !step.Finished, true)

	round, err := tr.CheckRound(boards("1-2 3-4"))
	expect(t, "error", err, nil)
	expect(t, "slot", round[1].Slot, Slot{Stage: StageRounds, Round: 4, Board: 2})

	tr.Closed = true
	expect(t, "finished", tr.advance().Finished, true)
}

func TestSwissAmendsOnlyBoardsNotBegun(t *testing.T) {
	tr := startSwiss(t, 7, 3) // 1-4 5-2 3-6 7-
	tr.Pairings[0].Begun = true
	for text, want := range map[string]string{
		"1-2 5-4": "board_begun [1 4]",
		"5-3":     "not_seated [2]",
		"5- 2?":   "two_byes_in_round [7 5]",
		"":        "no_boards []",
	} {
		_, err := tr.Amend(boards(text))
		expect(t, text, fmt.Sprint(err), want)
	}

	tr.replace(tr.Admit(Entrant{ID: "8"}))
	step, err := tr.Amend(boards("5-8 7-2"))
	expect(t, "error", err, nil)
	expect(t, "reset", describe(step.Reset), "5-2 7-")
	expect(t, "boards", fmt.Sprint(step.Due[0].Board, step.Due[1].Board), "2 4")
	tr.Event = tr.Apply(step)
	expect(t, "points of the former bye", rowOf(tr.Standings(), "7").Points, 0)
	tr.playOut()
}

func TestSwissAmendmentCanPairThoseWhoseOpponentsLeft(t *testing.T) {
	tr := startSwiss(t, 6, 3) // 1-4 5-2 3-6
	tr.withdraw("4")
	tr.withdraw("5")
	step, err := tr.Amend(boards("1-2"))
	expect(t, "error", err, nil)
	expect(t, "round", describe(tr.Apply(step).Pairings), "3-6 1-2")
}

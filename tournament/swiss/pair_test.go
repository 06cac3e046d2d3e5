package swiss_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/tournament/swiss"
)

func TestPairingAgreesWithExhaustiveSearch(t *testing.T) {
	deadEnds := 0
	for seed := range uint64(300) {
		s := variedSimulation(seed, 10)
		s.run(seed%2 == 0, func(round int, got swiss.Pairing, err error) {
			want, wantErr := s.PairExhaustively(round)
			if !errors.Is(err, wantErr) || !slices.Equal(lines(got), lines(want)) {
				t.Errorf("seed %d, round %d: got %q (%v), want %q (%v)", seed, round, lines(got), err, lines(want), wantErr)
			}
			if checked := s.CheckPairing(round); !errors.Is(checked, wantErr) {
				t.Errorf("seed %d, round %d: checked %v, want %v", seed, round, checked, wantErr)
			}
			if err != nil {
				deadEnds++
			}
		})
	}
	if deadEnds == 0 {
		t.Error("no event reached a dead end, so none was compared")
	}
}

func TestNoRematchSecondByeOrForbiddenColor(t *testing.T) {
	for seed := range uint64(300) {
		s := variedSimulation(seed, 70)
		s.run(false, func(round int, pairing swiss.Pairing, err error) {
			if err != nil && !errors.Is(err, swiss.ErrNoPairing) {
				t.Fatalf("seed %d, round %d: %v", seed, round, err)
			}
			if fault := breach(s.Event, round, pairing); err == nil && fault != "" {
				t.Errorf("seed %d, round %d: %s", seed, round, fault)
			}
		})
	}
}

// breach checks the absolute criteria from the players' records alone.
func breach(e swiss.Event, round int, pairing swiss.Pairing) string {
	seats := map[int]int{pairing.Bye: 1}
	if pairing.Bye != 0 && !mayHaveBye(e, e.Players[pairing.Bye-1], round) {
		return fmt.Sprint("second bye for ", pairing.Bye)
	}
	for _, b := range pairing.Boards {
		white, black := e.Players[b.White.Number-1], e.Players[b.Black.Number-1]
		seats[white.Number]++
		seats[black.Number]++
		best := max(e.Score(white, round-1), e.Score(black, round-1))
		topscorers := round == e.Rounds && 2*best > swiss.Points(round-1)*e.Scoring.Win
		switch {
		case slices.ContainsFunc(white.Results, func(r swiss.Result) bool { return r.Opponent == black.Number && r.Outcome.Played() }):
			return fmt.Sprint("rematch on ", b)
		case slices.ContainsFunc(e.Prohibitions, func(p swiss.Prohibition) bool {
			return slices.Contains(p.Players, white.Number) && slices.Contains(p.Players, black.Number)
		}):
			return fmt.Sprint("forbidden pair on ", b)
		case !topscorers && (colorRun(white, swiss.White) || colorRun(black, swiss.Black)):
			return fmt.Sprint("forbidden colour on ", b)
		}
	}
	for _, p := range e.Players {
		if want := round - len(p.Results); seats[p.Number] != want {
			return fmt.Sprintf("player %d has %d seats, not %d", p.Number, seats[p.Number], want)
		}
	}
	return ""
}

func colorRun(p swiss.Player, next swiss.Color) bool {
	lead, run := 1, 0
	for _, r := range p.Results {
		switch {
		case !r.Outcome.Played():
		case r.Color == next:
			lead, run = lead+1, run+1
		default:
			lead, run = lead-1, 0
		}
	}
	return lead > 2 || run >= 2
}

func TestPairingDoesNotDependOnTheOrderOfPlayersOrOnLaterRounds(t *testing.T) {
	e := readEvent(t, "testdata/05-75p-5r.trf")
	want, _ := before(e, 4).Pair(4)
	slices.Reverse(e.Players)
	if got, err := e.Pair(4); err != nil || len(got.Boards) == 0 || !slices.Equal(lines(got), lines(want)) {
		t.Errorf("got %q (%v), want %q", lines(got), err, lines(want))
	}
}

func TestBoardsCarryTheirReasons(t *testing.T) {
	pairing, err := readEvent(t, "testdata/01-11p-5r.trf").Pair(3)
	if err != nil {
		t.Fatal(err)
	}
	// 3 had White then Black; 5 had White twice.
	want := swiss.Board{
		White:     swiss.Seat{Number: 3, Score: 40, Preference: swiss.Preference{Color: swiss.White, Strength: swiss.Mild}},
		Black:     swiss.Seat{Number: 5, Score: 40, Preference: swiss.Preference{Color: swiss.Black, Strength: swiss.Absolute}},
		ColorRule: swiss.BothPreferences,
	}
	if !slices.Contains(pairing.Boards, want) {
		t.Errorf("boards = %v, want one to be %v", pairing.Boards, want)
	}
}

func TestProhibitionHoldsOnlyInItsRounds(t *testing.T) {
	e := newSimulation(1, 4, 3).Event
	for rounds, want := range map[[2]int]string{{1, 1}: "1 4,3 2", {2, 3}: "1 3,4 2"} {
		e.Prohibitions = []swiss.Prohibition{{Players: []int{1, 3}, FirstRound: rounds[0], LastRound: rounds[1]}}
		if got, err := e.Pair(1); err != nil || strings.Join(lines(got), ",") != want {
			t.Errorf("rounds %v: got %q (%v), want %s", rounds, lines(got), err, want)
		}
	}
}

func TestPairSaysWhyItCannot(t *testing.T) {
	pending := func(opponent int, color swiss.Color) []swiss.Result {
		return []swiss.Result{{Opponent: opponent, Color: color, Outcome: swiss.Pending}}
	}
	for want, spoil := range map[string]func(e *swiss.Event){
		"number of rounds":    func(e *swiss.Event) { e.Rounds = 0 },
		"there is no round 2": func(e *swiss.Event) { e.Rounds = 1 },
		"more work to pair":   func(e *swiss.Event) { e.EffortLimit = 1 },
		"cannot be negative":  func(e *swiss.Event) { e.Scoring.Loss = -1 },
		"player 9, who does":  func(e *swiss.Event) { e.Prohibitions = []swiss.Prohibition{{Players: []int{1, 9}}} },
		"no pairing avoids":   func(e *swiss.Event) { e.Prohibitions = []swiss.Prohibition{{Players: []int{1, 2}}} },
		"player 1, round 1: the result is missing": func(e *swiss.Event) {
			e.Players[0].Results, e.Players[1].Results = pending(2, swiss.White), pending(1, swiss.Black)
		},
	} {
		e := newSimulation(1, 2, 3).Event
		spoil(&e)
		if _, err := e.Pair(2); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
}

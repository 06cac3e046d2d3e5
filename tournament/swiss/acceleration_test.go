package swiss_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/damiera/damiera/tournament/swiss"
)

func TestBakuGroupsAndPoints(t *testing.T) {
	for _, c := range []struct {
		players, rounds, last int
		points                string
	}{
		{161, 9, 82, "[2 2 2 1 1]"}, {8, 11, 4, "[2 2 2 1 1 1]"}, {9, 7, 6, "[2 2 1 1]"}, {6, 4, 4, "[2 1]"}, {2, 1, 2, "[2]"},
	} {
		e := newSimulation(1, c.players, c.rounds).Event
		e = e.WithBaku(e.LastOfGroupA())
		if last, follows := e.FollowsBaku(); !follows || last != c.last || fmt.Sprint(e.Players[c.last-1].Virtual) != c.points {
			t.Errorf("%+v: group A ends with %d, who has %v", c, last, e.Players[c.last-1].Virtual)
		}
	}
}

// The stronger player always wins. Player 2 comes in round 2, and group A still ends with player 5.
// bbpPairings 6.0.0 gives the same pairs.
func TestBakuPairsByVirtualPoints(t *testing.T) {
	s := newSimulation(1, 9, 5)
	s.record(2, 1, swiss.Result{Outcome: swiss.Absent})
	s.Event = s.WithBaku(s.LastOfGroupA())
	for i, want := range []string{"1 4, 5 3, 6 8, 9 7", "3 1, 2 5, 4 6, 7 8, 9 0", "1 7, 3 2, 4 9, 6 5, 8 0", "2 1, 7 4, 8 3, 9 6, 5 0"} {
		round := i + 1
		pairing, err := s.Pair(round)
		if got := strings.Join(lines(pairing), ", "); err != nil || got != want {
			t.Errorf("round %d is %s (%v), want %s", round, got, err, want)
		}
		for _, b := range pairing.Boards {
			white, black := swiss.Win, swiss.Loss
			if b.White.Number > b.Black.Number {
				white, black = black, white
			}
			s.record(b.White.Number, round, swiss.Result{Opponent: b.Black.Number, Color: swiss.White, Outcome: white})
			s.record(b.Black.Number, round, swiss.Result{Opponent: b.White.Number, Color: swiss.Black, Outcome: black})
		}
		s.play(round, swiss.Pairing{Bye: pairing.Bye})
		if last := s.LastOfGroupA(); last != 5 {
			t.Errorf("after round %d, group A ends with %d", round, last)
		}
	}
	if rows, err := s.Standings(nil); err != nil || rows[0].Points != 8*swiss.Point {
		t.Errorf("four wins give %+v (%v)", rows[0], err)
	}
}

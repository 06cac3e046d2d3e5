package engine

import (
	"errors"
	"strings"
	"testing"
)

func TestRepetitionCountsTheFirstPosition(t *testing.T) {
	const round = "29-25 4-8 25-29 8-4 "
	for _, repetitions := range []int{2, 3, 4} {
		g := NewGame(mustFEN(t, Italian, "W:WK29:BK4"), DrawRules{Repetitions: repetitions})
		mustPlay(t, g, strings.Repeat(round, repetitions-1))
		if g.Outcome() != (Outcome{Draw, ByRepetition}) || g.Repetitions() != repetitions {
			t.Errorf("repetitions %d: %v after %d", repetitions, g.Outcome(), g.Repetitions())
		}
		if err := g.Play(g.Position().LegalMoves()[0]); !errors.Is(err, ErrGameOver) {
			t.Errorf("a move after the end: %v", err)
		}
	}
	g := NewGame(mustFEN(t, Italian, "W:WK29:BK4"), DrawRules{})
	if mustPlay(t, g, strings.Repeat(round, 30)); g.Outcome().Over() {
		t.Errorf("with no draw rules: %v", g.Outcome())
	}
}

func TestWhatTheMoveRuleCounts(t *testing.T) {
	const both, one = "W:WK29,24:BK4", "W:WK29,24:B4"
	for _, c := range []struct {
		variant    Variant
		rule       MoveRule
		fen, moves string
		want       int
	}{
		{Italian, SinceCapture, both, "29-25 4-8 24-20", 3},
		{English, SinceCapture, both, "29-25 4-8 24-20", 3},
		{Italian, SinceCapture, one, "29-25", 0},
		{Italian, SinceCapture, "W:W5:BK32", "5-1 32-28", 1},
		{Italian, SinceCapture, "W:WK29:BK4,22", "29-25 22-26 25-29 4-8 29x22", 0},
		{Italian, NoProgress, both, "29-25 4-8", 2},
		{Italian, NoProgress, both, "29-25 4-8 24-20", 0},
		{Italian, NoProgress, one, "29-25", 0},
		{English, NoProgress, one, "29-25", 1},
		{English, NoProgress, one, "29-25 4-8", 0},
		{English, MoveRuleOff, both, "29-25 4-8", 0},
	} {
		g := NewGame(mustFEN(t, c.variant, c.fen), DrawRules{MoveRule: c.rule})
		if mustPlay(t, g, c.moves); g.MoveRuleCount() != c.want {
			t.Errorf("%s %s, %s: count = %d, want %d", c.variant, c.rule, c.moves, g.MoveRuleCount(), c.want)
		}
	}
}

func TestWhichEndingComesFirst(t *testing.T) {
	for _, c := range []struct {
		fen, moves  string
		count, reps int
		want        Outcome
	}{
		{"W:WK29:BK4", "29-25", 79, 0, Outcome{Draw, ByMoveRule}},
		{"W:WK29:BK4", "29-25 4-8 25-29 8-4", 76, 2, Outcome{Draw, ByRepetition}},
		{"W:WK8,K15:BK4", "15-11", 79, 0, Outcome{WhiteWins, ByNoMoves}},
		{"W:W:B4", "", 0, 0, Outcome{BlackWins, ByNoPieces}},
		{"B:W:B4", "", 0, 0, Outcome{BlackWins, ByNoPieces}},
	} {
		g := NewGame(mustFEN(t, English, c.fen), DrawRules{c.reps, NoProgress})
		g.moveRuleCount = c.count
		if mustPlay(t, g, c.moves); g.Outcome() != c.want {
			t.Errorf("%s %s: %v, want %v", c.fen, c.moves, g.Outcome(), c.want)
		}
	}
}

func TestAMoveSentTwiceChangesNothing(t *testing.T) {
	g := NewGame(Italian.Start(), Italian.DefaultDrawRules())
	mustPlay(t, g, "22-18")
	before := g.Position()
	for _, m := range []Move{g.Moves()[0], {}} {
		var refusal *MoveError
		if err := g.Play(m); !errors.As(err, &refusal) || g.Position() != before || g.Ply() != 1 {
			t.Errorf("%q: error %v, position %s", m, err, g.Position())
		}
	}
}

func TestCloneIsIndependent(t *testing.T) {
	g := NewGame(Italian.Start(), Italian.DefaultDrawRules())
	mustPlay(t, g, "22-18 11-15 27-22")
	clone, before := g.Clone(), g.Position()
	mustPlay(t, clone, "6-11")
	if g.Position() != before || g.Ply() != 3 {
		t.Fatalf("the original became %s", g.Position())
	}
	if mustPlay(t, g, "7-11"); clone.Moves()[3].String() != "6-11" {
		t.Fatalf("the clone's moves became %v", clone.Moves())
	}
}

// Keys are stored in databases: these must never change.
func TestKeysAreStable(t *testing.T) {
	for p, want := range map[Position]uint64{
		Italian.Start():                        0x30a9ce0984c9ea2e,
		English.Start():                        0x76e5eb30a546fec8,
		mustFEN(t, Italian, "B:W18,K22:B7,12"): 0x8105f0754f129702,
	} {
		if p.Key() != want {
			t.Errorf("%s %s: key = %#x, want %#x", p.Variant(), p, p.Key(), want)
		}
	}
}

func TestCoordinatesMatchEachBoard(t *testing.T) {
	for v, corner := range map[Variant][3]int{Italian: {32, 7, 7}, English: {29, 7, 0}} {
		if row, column := v.Coordinates(Square(corner[0])); row != corner[1] || column != corner[2] {
			t.Errorf("%s: square %d is at %d, %d", v, corner[0], row, column)
		}
		for s := Square(1); s.Valid(); s++ {
			if back, ok := v.SquareAt(v.Coordinates(s)); !ok || back != s {
				t.Errorf("%s: square %d comes back as %d", v, s, back)
			}
		}
	}
}

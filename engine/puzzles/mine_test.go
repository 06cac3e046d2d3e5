package puzzles_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/engine/puzzles"
)

// twoForOne is won only by 22-19 15x22 27x18x11x2.
const twoForOne = "W:W16,17,21,22,23,27,31:B3,4,6,8,9,14,15"

func positions(t *testing.T, fens ...string) (all []engine.Position) {
	t.Helper()
	for _, fen := range fens {
		position, err := engine.ParseFEN(engine.Italian, fen)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, position)
	}
	return all
}

func parse(t *testing.T, text string) puzzles.Puzzle {
	t.Helper()
	p, err := puzzles.Parse(engine.Italian, text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestMiningKeepsOnlyPuzzles(t *testing.T) {
	for name, c := range map[string]struct {
		fens []string
		want string
	}{
		"a shot, up to the capture that pays for it": {[]string{twoForOne}, "22-19 15x22 27x18x11x2"},
		"a shot that stays on the board, once":       {[]string{twoForOne, engine.Italian.Start().FEN(), twoForOne}, "22-19 15x22 27x18x11x2"},
		"a level position":                           {[]string{engine.Italian.Start().FEN()}, ""},
		"the same shot with a man more":              {[]string{"W:W16,17,21,22,23,27,29,31:B3,4,6,8,9,14,15"}, ""},
		"a game that was won before the last move":   {[]string{"B:W16,17,21,22,23,27,31:B3,4,6,8", twoForOne}, ""},
		"a capture that is the only move":            {[]string{"W:W16,17,21,23,27,31:B3,4,6,8,9,14,22"}, ""},
	} {
		found, err := puzzles.MinePositions(t.Context(), new(computer.Player), positions(t, c.fens...), nil)
		var got []string
		for _, p := range found {
			got = append(got, p.Moves()...)
		}
		if err != nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s: %v, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestAShotUnderWayIsMinedOnceFromWhereItIsFirstSeen(t *testing.T) {
	shot := parse(t, "B:W18,19,20,24,26,27,28,29,30,31:B1,3,4,5,6,8,9,10,12,17\t17-21 26x17 10-13 17x10 5x14x23x32")
	game := []engine.Position{shot.Position}
	for i, m := range shot.Solution {
		game = append(game, game[i].Play(m))
	}
	for from, want := range []engine.Position{game[0], game[2]} {
		found, err := puzzles.MinePositions(t.Context(), new(computer.Player), game[from:], nil)
		if err != nil || len(found) != 1 || found[0].Position != want {
			t.Errorf("from ply %d: %v, %v", from, found, err)
		}
	}
	if found, err := puzzles.MineSlip(t.Context(), new(computer.Player), game[1], game[2]); len(found) != 0 || err != nil {
		t.Errorf("the best defence was taken for a slip: %v, %v", found, err)
	}
}

func TestMiningGivesWayAndStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	game := engine.NewGame(positions(t, twoForOne)[0], engine.Italian.DefaultDrawRules())
	if found, err := puzzles.Mine(ctx, new(computer.Player), game, cancel); found != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", found, err)
	}
}

func TestConfirmRefutes(t *testing.T) {
	for text, holds := range map[string]bool{
		twoForOne + "\t22-19 15x22 27x18x11x2": true,
		twoForOne + "\t22-19":                  false,
		"W:W16,17,21,22,23,27,29,30,31,32:B3,4,6,8,9,14,15\t22-19 15x22 27x18x11x2": false,
	} {
		err := puzzles.Confirm(t.Context(), new(computer.Player), parse(t, text), puzzles.Nodes)
		if (err == nil) != holds || err != nil && !errors.Is(err, puzzles.ErrRefuted) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestAPuzzleIsTheSameWithItsColoursSwapped(t *testing.T) {
	white := parse(t, twoForOne+"\t22-19 15x22 27x18x11x2")
	black := parse(t, "B:W18,19,24,25,27,29,30:B2,6,10,11,12,16,17\t11-14 18x11 6x15x22x31")
	// Sites store ratings under the key, so it never changes.
	if white.Key() != "35903b1306af" || black.Key() != white.Key() || black.Shape() != white.Shape() {
		t.Errorf("keys %s and %s", white.Key(), black.Key())
	}
	want := []puzzles.Theme{puzzles.Sacrifice, puzzles.MultipleCapture, puzzles.Crowning, puzzles.Short}
	if !slices.Equal(white.Themes(), want) || !slices.Equal(black.Themes(), want) {
		t.Errorf("themes %v and %v", white.Themes(), black.Themes())
	}
}

package main

import (
	"strings"
	"testing"
)

func TestPuzzlesMinesEachPositionOnceAndPassesOverBadGames(t *testing.T) {
	const shot = "[GameType \"22\"] [FEN \"W:W16,17,21,22,23,27,31:B3,4,6,8,9,14,15\"] 31-28 *\n"
	out, err := runCommand(t, "[GameType \"22\"] 22-13 *\n"+shot+shot, "puzzles", "-", "--json")
	want := `{"game":2,"ply":0,"variant":"italian","fen":"W:W16,17,21,22,23,27,31:B3,4,6,8,9,14,15","solution":["22-19","15x22","27x18x11x2"],`
	if err != nil || !strings.HasPrefix(out, want) || strings.Count(out, "\n") != 1 {
		t.Errorf("got %s, %v", out, err)
	}
}

func TestPuzzlesFailsWhenNoGameCanBeRead(t *testing.T) {
	if _, err := runCommand(t, "[Round \"3\"] *", "puzzles", "-"); err == nil || !strings.Contains(err.Error(), "--variant") {
		t.Errorf("error = %v", err)
	}
}

package main

import (
	"strings"
	"testing"
)

func TestThinkStartsEachLineWithItsMove(t *testing.T) {
	input := "W:WK29:B10,K12,K18,19,K26\nW:WK11:B8\nW:W:B1\n"
	out, err := runCommand(t, input, "think", "--variant", "italian", "--time", "200ms")
	lines := strings.Split(strings.TrimSpace(out), "\n")
	if err != nil || len(lines) != 3 {
		t.Fatalf("output = %q, %v", out, err)
	}
	for i, want := range []string{"29x22x13x6 ", "11-15 score white_in_3 ", "none no_pieces"} {
		if !strings.HasPrefix(lines[i], want) {
			t.Errorf("line %d = %q, want %q first", i+1, lines[i], want)
		}
	}
}

func TestThinkNamesBadFlags(t *testing.T) {
	for _, flag := range []string{"--time=0s", "--time=25h", "--level=9"} {
		name, _, _ := strings.Cut(flag, "=")
		if _, err := runCommand(t, "", "think", flag); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: error = %v", flag, err)
		}
	}
}

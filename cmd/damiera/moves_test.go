package main

import (
	"strings"
	"testing"
)

func TestMovesAnswersEachLine(t *testing.T) {
	input := "\uFEFFW:WK29:B10,K12,K18,19,K26\r\n\nB:WK10,20,K29,K32:B25\nW:W22:B1"
	out, err := runCommand(t, input, "moves", "--variant", "italian")
	if want := "29x22x13x6\n\n22-18 22-19\n"; err != nil || out != want {
		t.Fatalf("output = %q, %v; want %q", out, err, want)
	}
}

func TestPerftEndsWithTheCount(t *testing.T) {
	for args, want := range map[string]string{
		"--variant italian --depth 9":                                           "3860875",
		"--variant english --depth 9":                                           "3963680",
		"--variant english --depth 0":                                           "1",
		"--variant italian --depth 4 --fen B:W30,21,22,17,20,K6:B25,28,9,5,1,3": "1916",
	} {
		out, err := runCommand(t, "", strings.Fields("perft "+args)...)
		if err != nil || !strings.HasSuffix("\n"+out, "\n"+want+"\n") {
			t.Errorf("%s: output = %q, %v; want %s last", args, out, err, want)
		}
	}
}

func TestPositionCommandsNameBadInput(t *testing.T) {
	for _, c := range []struct{ stdin, args, want string }{
		{"W:W22:B1\nW:W22:B22\n", "moves", "line 2: square 22 is used twice"},
		{strings.Repeat("W", 1<<17), "moves", "line 1: longer than"},
		{"", "moves --variant polish", `unknown variant "polish"`},
		{"", "perft --depth=-1", "--depth must be"},
		{"", "perft --depth 1 --fen W:W1:B2", "crowning row"},
	} {
		_, err := runCommand(t, c.stdin, strings.Fields(c.args)...)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: error = %v, want %q", c.args, err, c.want)
		}
	}
}

package main

import (
	"os"
	"strings"
	"testing"
)

const swissData = "../../tournament/swiss/testdata/"

const twoUnpairedPlayers = "001    1\n001    2\n"

func TestPairPrintsTheReferencePairing(t *testing.T) {
	want, err := os.ReadFile(swissData + "large/1000p-round-9.pairs")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := runCommand(t, "", "pair", swissData+"large/1000p-before-round-9.trf"); err != nil || got != string(want) {
		t.Errorf("the output differs from the reference's (%v)", err)
	}
}

func TestPairFlagsAndStandardInput(t *testing.T) {
	got, err := runCommand(t, "", "pair", swissData+"01-11p-5r.trf", "--round", "1")
	if want := "6\n1 6\n7 2\n3 8\n9 4\n5 10\n11 0\n"; err != nil || got != want {
		t.Errorf("round 1 = %q (%v), want %q", got, err, want)
	}
	got, err = runCommand(t, twoUnpairedPlayers+"XXC black1\n", "pair", "-", "--rounds", "1")
	if want := "1\n2 1\n"; err != nil || got != want {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestSwissCommandsNameTheCauseOfAFailure(t *testing.T) {
	for _, c := range []struct {
		stdin string
		args  []string
		want  string
	}{
		{"", []string{"pair", swissData + "01-11p-5r.trf"}, "all 5 rounds have been paired"},
		{"", []string{"pair", "absent.trf"}, "absent.trf"},
		{twoUnpairedPlayers, []string{"pair", "-"}, "the number of rounds is missing"},
		{twoUnpairedPlayers + "142 1\nXXP 1 2", []string{"pair", "-"}, "no pairing avoids"},
		{twoUnpairedPlayers + "001    2", []string{"standings", "-"}, "line 3: player 2: the pairing number is used twice"},
		{twoUnpairedPlayers, []string{"standings", "-", "--tiebreaks", "BH,XY"}, `unknown tie-break "XY"`},
	} {
		if got, err := runCommand(t, c.stdin, c.args...); err == nil || got != "" || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v printed %q with error %v, want only %q", c.args, got, err, c.want)
		}
	}
}

func TestStandingsAreInRankOrder(t *testing.T) {
	got, err := runCommand(t, "", "standings", swissData+"01-11p-5r.trf", "--tiebreaks", "BH/C1,BH,SB")
	want := "number\tpoints\tBH/C1\tBH\tSB\trank\n7\t8\t28\t33\t50\t1\n1\t8\t26\t28\t44\t2\n3\t8\t21\t23\t30\t3\n"
	if err != nil || !strings.HasPrefix(got, want) || strings.Count(got, "\n") != 12 {
		t.Errorf("got %q (%v), want it to start %q", got, err, want)
	}
}

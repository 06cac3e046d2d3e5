package main

import (
	"os"
	"strings"
	"testing"
)

func trfSample(t *testing.T, name string, edits ...string) string {
	t.Helper()
	text, err := os.ReadFile("../../tournament/trf/testdata/" + name + ".trf")
	if err != nil {
		t.Fatal(err)
	}
	return strings.NewReplacer(edits...).Replace(string(text))
}

func TestPairReadsFilesAsArbitersSaveThem(t *testing.T) {
	const round2, round1 = "3\n5 1\n2 3\n4 0\n", "2\n1 4\n5 2\n"
	for name, c := range map[string]struct{ file, flags, want string }{
		"round in play":        {trfSample(t, "round-in-play"), "--round 2", round2},
		"bye already counted":  {trfSample(t, "round-in-play", "0.0    4", "1.0    4"), "--round 2", round2},
		"a result not counted": {trfSample(t, "round-in-play", "5 b  ", "5 b 1", "1 w  ", "1 w 0"), "--round 2", round2},
		"unknown results":      {trfSample(t, "round-in-play", "5 b  ", "5 b ?", "1 w  ", "1 w ?", "1.0    1", "1.5    1"), "--round 2", round2},
		"bye in advance":       {trfSample(t, "bye-chosen-in-advance"), "", round1},
		"and counted":          {trfSample(t, "bye-chosen-in-advance", "0.0    3", "1.0    3"), "", round1},
		"and checked":          {trfSample(t, "bye-chosen-in-advance"), "--round 1", round1},
		"as a forfeit win":     {trfSample(t, "bye-chosen-in-advance", "- U", "- +"), "", round1},
		"beside absences":      {trfSample(t, "bye-chosen-in-advance") + "XXZ 1\n240 H 1 2\n", "", "1\n5 4\n"},
		"for a later round":    {trfSample(t, "bye-chosen-in-advance", "  0000", "            0000"), "", "3\n1 3\n4 2\n5 0\n"},
		"for round 2": {trfSample(t, "points-leave-the-bye-alone", "XXS W=3", "XXS W=3 PAB=1", "1 b 0", "1 b 0  0000 - U"),
			"", "2\n2 1\n5 4\n"},
		"Z in record 162": {trfSample(t, "points-record-with-z"), "", "2\n2 1\n3 4\n"},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := runCommand(t, c.file, append([]string{"pair", "-"}, strings.Fields(c.flags)...)...)
			if err != nil || got != c.want {
				t.Errorf("got %q (%v), want %q", got, err, c.want)
			}
		})
	}
}

func TestStandingsFollowThePointRecords(t *testing.T) {
	for name, want := range map[string]string{
		"points-leave-the-bye-alone": "1\t3 2\t1 4\t1 5\t1 3\t0",
		"points-set-twice":           "1\t3 2\t2 3\t1 4\t2 5\t3",
	} {
		got, err := runCommand(t, trfSample(t, name), "standings", "-")
		for row := range strings.SplitSeq(want, " ") {
			if !strings.Contains(got, "\n"+row+"\t") {
				t.Errorf("%s: no row %q in %q (%v)", name, row, got, err)
			}
		}
	}
}

func TestSwissCommandsWarnOfWhatTheyCannotFollow(t *testing.T) {
	for _, c := range []struct{ command, record, want string }{
		{"pair", "192 FIDE_DUTCH_2017", "line 8: the file names the rules FIDE_DUTCH_2017"},
		{"standings", "092 fide_dutch_2017", "FIDE_DUTCH_2017"},
		{"standings", "202 BH,OTHER_LOT", "OTHER_LOT is left out"},
		{"pair", "192 FIDE_DUTCH_2026\n092 FIDE_DUTCH_2025\n202 OTHER_LOT", ""},
	} {
		var out, notes strings.Builder
		file := strings.NewReader(trfSample(t, "points-record-with-z") + c.record)
		err := run(t.Context(), []string{c.command, "-"}, &console{in: file, out: &out, err: &notes})
		if err != nil || out.Len() == 0 || !strings.Contains(notes.String(), c.want) || c.want == "" && notes.Len() > 0 {
			t.Errorf("%s with %q: printed %q and noted %q (%v), want %q", c.command, c.record, &out, &notes, err, c.want)
		}
	}
}

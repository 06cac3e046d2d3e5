package swiss_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/tournament/swiss"
	"github.com/damiera/damiera/tournament/trf"
)

func readEvent(t testing.TB, path string) swiss.Event {
	t.Helper()
	source, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer source.Close()
	file, err := trf.Read(source)
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return file.Event
}

func readLines(t testing.TB, path string) []string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

func eventsIn(t testing.TB, folder string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(folder, "*.trf"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no events in %s: %v", folder, err)
	}
	return paths
}

// lines writes a pairing as pairing programs do, without the count.
func lines(p swiss.Pairing) (boards []string) {
	for _, b := range p.Boards {
		boards = append(boards, fmt.Sprint(b.White.Number, b.Black.Number))
	}
	if p.Bye != 0 {
		boards = append(boards, fmt.Sprint(p.Bye, 0))
	}
	return boards
}

func recordedLines(e swiss.Event, round int) (boards []string) {
	for _, p := range e.Players {
		if r := p.Result(round); r.Color == swiss.White || r.Outcome == swiss.AllocatedBye {
			boards = append(boards, fmt.Sprint(p.Number, r.Opponent))
		}
	}
	return boards
}

func missingFrom(have, want []string) []string {
	return slices.DeleteFunc(slices.Clone(want), func(line string) bool { return slices.Contains(have, line) })
}

// before returns the event as it stood before a round, with that round's absences.
func before(e swiss.Event, round int) swiss.Event {
	e.InitialColor = e.FirstColor()
	e.Players = slices.Clone(e.Players)
	for i, p := range e.Players {
		known := round
		if p.Result(round).Outcome.Paired() {
			known--
		}
		e.Players[i].Results = p.Results[:known]
	}
	return e
}

// givesForbiddenBye spots the reference's one known breach of an absolute criterion.
func givesForbiddenBye(e swiss.Event, round int) bool {
	return slices.ContainsFunc(e.Players, func(p swiss.Player) bool {
		return p.Result(round).Outcome == swiss.AllocatedBye && !mayHaveBye(e, p, round)
	})
}

func mayHaveBye(e swiss.Event, p swiss.Player, round int) bool {
	return !slices.ContainsFunc(p.Results[:round-1], func(r swiss.Result) bool {
		return r.Outcome == swiss.AllocatedBye || !r.Outcome.Played() && e.Scoring.Of(r.Outcome) == e.Scoring.Win
	})
}

func checkEvents(t *testing.T, folder string) (excused int) {
	paths, rounds := eventsIn(t, folder), 0
	for _, path := range paths {
		e := readEvent(t, path)
		e.Rounds = cmp.Or(e.Rounds, e.PairedRounds())
		for round := 1; round <= e.PairedRounds(); round++ {
			rounds++
			if givesForbiddenBye(e, round) {
				excused++
				continue
			}
			pairing, err := before(e, round).Pair(round)
			got, want := lines(pairing), recordedLines(e, round)
			if err != nil || len(got) != len(want) || len(missingFrom(got, want)) > 0 {
				t.Errorf("%s, round %d: paired %q instead of %q (%v)",
					path, round, missingFrom(want, got), missingFrom(got, want), err)
			}
		}
	}
	t.Logf("%d events, %d rounds; in %d the file gives a bye that [C2] forbids", len(paths), rounds, excused)
	return excused
}

func TestReferenceEventsAreReproduced(t *testing.T) {
	if excused := checkEvents(t, "testdata"); excused > 0 {
		t.Errorf("%d rounds were not compared", excused)
	}
}

func TestOtherEventsAreReproduced(t *testing.T) {
	folder := os.Getenv("DAMIERA_SWISS_EVENTS")
	if folder == "" {
		t.Skip("set DAMIERA_SWISS_EVENTS to a folder of TRF files paired by another program")
	}
	checkEvents(t, folder)
}

func TestLargeRoundIsReproducedInBoardOrder(t *testing.T) {
	pairing, err := readEvent(t, "testdata/large/1000p-before-round-9.trf").Pair(9)
	if err != nil {
		t.Fatal(err)
	}
	got, want := lines(pairing), readLines(t, "testdata/large/1000p-round-9.pairs")[1:]
	if !slices.Equal(got, want) {
		t.Errorf("boards differ in order, or %q stand for %q", missingFrom(want, got), missingFrom(got, want))
	}
}

func TestReferenceStandingsAreReproduced(t *testing.T) {
	for _, path := range eventsIn(t, "testdata") {
		rows, err := readEvent(t, path).Standings([]swiss.TieBreak{swiss.BuchholzCut1, swiss.Buchholz, swiss.SonnebornBerger})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, row := range rows {
			v := row.TieBreaks
			got = append(got, fmt.Sprintf("%d\t%v\t%v\t%v\t%v", row.Number, row.Points, v[0].Total, v[1].Total, v[2].Total))
		}
		want := readLines(t, strings.TrimSuffix(path, ".trf")+".standings.tsv")[1:]
		if len(got) != len(want) || len(missingFrom(got, want)) > 0 {
			t.Errorf("%s: rows %q stand for %q", path, missingFrom(want, got), missingFrom(got, want))
		}
	}
}

package tournament

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/damiera/damiera/tournament/swiss"
	"github.com/damiera/damiera/tournament/trf"
)

// TestRandomSwissEventsReadBackFromTRF writes events at every turn, rounds in play included.
func TestRandomSwissEventsReadBackFromTRF(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 7))
		points := []Points{{Win: 2, Draw: 1}, {Win: 1, Draw: 0.5}, {Win: 3, Draw: 2, Loss: 1}, {Win: 100, Draw: 49.5}}[random.IntN(4)]
		half := func(most float64) float64 { return float64(random.IntN(int(2*most)+1)) / 2 }
		options := SwissOptions{
			AllocatedBye: new(half(points.Win)), RequestedBye: new(half(points.Win)), MissedRound: half(points.Win - 0.5),
			ScoringByes: new(random.IntN(3)), LastRoundBye: seed%2 == 0,
		}
		settings := Settings{Format: Swiss, Rounds: 1 + random.IntN(7), Points: points, Swiss: options}
		if seed%3 == 0 {
			settings.SwissLimits.Forbidden = [][2]string{{"1", "3"}}
		}
		tr := startTrial(labelled{t, fmt.Sprintf("seed %d: ", seed)}, settings, 3+random.IntN(12))
		for !tr.finished {
			disturbSwiss(tr, random)
			if _, err := tr.Next(); errors.Is(err, ErrDeadEnd) {
				tr.Closed = true
			} else {
				checkReadsBack(tr)
			}
			tr.advance()
			checkReadsBack(tr)
		}
	}
}

func checkReadsBack(tr *trial) {
	var text strings.Builder
	record := tr.SwissRecord()
	if err := trf.Write(&text, &trf.File{Event: record}); err != nil {
		tr.t.Fatalf("writing: %v", err)
	}
	file, err := trf.Read(strings.NewReader(text.String()))
	if err != nil {
		tr.t.Fatalf("reading: %v in\n%s", err, &text)
	}
	imported, err := ImportSwiss(file.Event, nil)
	if err != nil {
		tr.t.Fatalf("importing: %v in\n%s", err, &text)
	}
	for step, again := range map[string]swiss.Event{"read": file.Event, "imported": imported.SwissRecord()} {
		if got, want := outlookOf(again), outlookOf(record); got != want {
			tr.t.Fatalf("%s as\n%s\nwant\n%s\nfrom\n%s", step, got, want, &text)
		}
	}
}

// outlookOf is an event's standings and next round.
func outlookOf(e swiss.Event) string {
	rows, rankErr := e.Standings([]swiss.TieBreak{swiss.BuchholzCut1, swiss.SonnebornBerger, swiss.Wins})
	pairing, pairErr := e.Pair(e.PairedRounds() + 1)
	return fmt.Sprint(rows, rankErr, pairing, pairErr)
}

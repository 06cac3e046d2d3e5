package swiss_test

import (
	"cmp"
	"path/filepath"
	"slices"
	"testing"

	"github.com/damiera/damiera/tournament/swiss"
)

// Player 5 met players with 5, 8, 8 and 5 points, and had a bye.
func TestSolkoffCountsAByeAsNothing(t *testing.T) {
	e := readEvent(t, "testdata/01-11p-5r.trf")
	for code, want := range map[string]float64{"solkoff": 26, "SOLKOFF-M1": 18, "OTHER_SOLKOFF/C1": 26, "SOLKOFF/T": 26} {
		tieBreak, err := swiss.ParseTieBreak(code)
		if err != nil {
			t.Fatal(err)
		}
		if got := standingOf(t, e, 5, tieBreak).TieBreaks[0]; got.Total != want {
			t.Errorf("%s = %+v, want %v", code, got, want)
		}
	}
}

// truncations are the sums of a player's opponents' scores: whole, without the lowest, without the two lowest, and so on.
func truncations(e swiss.Event, p swiss.Player) (sums []float64) {
	var scores []float64
	for round := 1; round <= e.PairedRounds(); round++ {
		score := 0.0
		if at := slices.IndexFunc(e.Players, func(o swiss.Player) bool { return o.Number == p.Result(round).Opponent }); at >= 0 {
			score = e.Score(e.Players[at], e.PairedRounds()).Float()
		}
		scores = append(scores, score)
	}
	slices.Sort(scores)
	for cut := range scores {
		sums = append(sums, 0)
		for _, score := range scores[cut:] {
			sums[cut] += score
		}
	}
	return sums
}

func TestSolkoffAgreesWithItsDefinition(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.trf")
	decidedDeeper := 0
	for _, file := range files {
		e := readEvent(t, file)
		sums := map[int][]float64{}
		for _, p := range e.Players {
			sums[p.Number] = truncations(e, p)
		}
		all, err := e.Standings([]swiss.TieBreak{swiss.Solkoff, swiss.SolkoffMedian, swiss.SolkoffShort})
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range all {
			own := sums[row.Number]
			for i, want := range []float64{own[0], own[1] - own[len(own)-1], own[1]} {
				if got := row.TieBreaks[i].Total; got != want {
					t.Errorf("%s: tie-break %d of player %d = %v, want %v", file, i+1, row.Number, got, want)
				}
			}
		}
		rows, _ := e.Standings([]swiss.TieBreak{swiss.SolkoffTruncated})
		for i, below := range rows[1:] {
			above := rows[i]
			order := cmp.Or(cmp.Compare(above.Points, below.Points), slices.Compare(sums[above.Number][1:], sums[below.Number][1:]))
			if order != cmp.Compare(below.Rank, above.Rank) {
				t.Errorf("%s: players %d and %d rank %d and %d", file, above.Number, below.Number, above.Rank, below.Rank)
			}
			if order > 0 && above.Points == below.Points && above.TieBreaks[0].Total == below.TieBreaks[0].Total {
				decidedDeeper++
			}
		}
	}
	if decidedDeeper == 0 {
		t.Error("no tie needed a second cut")
	}
}

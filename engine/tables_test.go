package engine

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

// deepPerft is the first depth that is left to the benchmark.
const deepPerft = 10

func TestLegalMovesTable(t *testing.T) {
	for _, row := range readTable(t, "moves.tsv") {
		got, want := names(mustFEN(t, mustVariant(t, row[0]), row[2]).LegalMoves()), strings.Fields(row[3])
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Errorf("%s %s %s: moves = %v, want %v", row[0], row[1], row[2], got, want)
		}
	}
}

func TestEndingsTable(t *testing.T) {
	for i, row := range readTable(t, "endings.tsv") {
		v := mustVariant(t, row[0])
		g := NewGame(v.Start(), v.DefaultDrawRules())
		mustPlay(t, g, row[3])
		if got, want := g.Outcome(), (Outcome{Result(row[1]), Reason(row[2])}); got != want {
			t.Errorf("game %d: outcome = %v, want %v", i+1, got, want)
		}
	}
}

func eachPerft(t testing.TB, visit func(p Position, depth int, want uint64)) {
	for _, row := range readTable(t, "perft.tsv") {
		for i, text := range strings.Fields(row[2]) {
			want, err := strconv.ParseUint(text, 10, 64)
			if err != nil {
				t.Fatal(err)
			}
			visit(mustFEN(t, mustVariant(t, row[0]), row[1]), i+1, want)
		}
	}
}

// slowPerft counts through the exported moves, which Perft does not use.
func slowPerft(p Position, depth int) (leaves uint64) {
	if depth == 0 {
		return 1
	}
	for _, m := range p.LegalMoves() {
		leaves += slowPerft(p.Play(m), depth-1)
	}
	return leaves
}

func TestPerft(t *testing.T) {
	eachPerft(t, func(p Position, depth int, want uint64) {
		if depth >= deepPerft {
			return
		}
		if got := p.Perft(depth); got != want {
			t.Errorf("%s %s: perft %d = %d, want %d", p.Variant(), p, depth, got, want)
		}
		if depth <= 6 && slowPerft(p, depth) != want {
			t.Errorf("%s %s: LegalMoves and Play miscount depth %d", p.Variant(), p, depth)
		}
	})
}

func BenchmarkPerft(b *testing.B) {
	eachPerft(b, func(p Position, depth int, want uint64) {
		if depth < deepPerft {
			return
		}
		b.Run(p.Variant().String()+"/"+strconv.Itoa(depth), func(b *testing.B) {
			for b.Loop() {
				if got := p.Perft(depth); got != want {
					b.Fatalf("perft = %d, want %d", got, want)
				}
			}
			b.ReportMetric(float64(want)*float64(b.N)/b.Elapsed().Seconds()/1e6, "Mleaves/s")
		})
	})
}

func TestMoveGenerationDoesNotAllocate(t *testing.T) {
	buf := make([]Move, 0, usualMoves)
	for _, row := range readTable(t, "moves.tsv") {
		p := mustFEN(t, mustVariant(t, row[0]), row[2])
		if allocations := testing.AllocsPerRun(5, func() { buf = p.AppendMoves(buf[:0]) }); allocations != 0 {
			t.Fatalf("%s: %v allocations", p, allocations)
		}
	}
}

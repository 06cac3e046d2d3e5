package search

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/damiera/damiera/engine/internal/bitboard"
	"github.com/damiera/damiera/engine/internal/network"
)

func newSearcher() *Searcher { return New(new(network.Weights), 256) }

// minimax is the definition of what a Plain search on material returns.
func minimax(b bitboard.Board, ply, depth int) int {
	moves := b.AppendMoves(nil)
	if len(moves) > 0 && depth <= 0 && b.Jumpers() == 0 {
		return network.Material(b)
	}
	best := ply - Win
	for _, m := range moves {
		best = max(best, -minimax(b.Play(m), ply+1, depth-1))
	}
	return best
}

// randomGames calls visit on every unfinished position of some random games.
func randomGames(count int, visit func(bitboard.Board)) {
	random := rand.New(rand.NewPCG(1, 1))
	for game := range count {
		b := bitboard.Start(game%2 == 0)
		for range 120 {
			moves := b.AppendMoves(nil)
			if len(moves) == 0 {
				break
			}
			visit(b)
			b = b.Play(moves[random.IntN(len(moves))])
		}
	}
}

func TestPlainSearchEqualsMinimax(t *testing.T) {
	s, blank := newSearcher(), new(network.Weights)
	randomGames(12, func(b bitboard.Board) {
		s.Reset(blank)
		got := s.Search(Game{Board: b}, Limits{Depth: 4, Plain: true, Score: true})
		if want := minimax(b, 0, 4); got.Score != want || -minimax(b.Play(got.Line[0]), 1, 3) != want {
			t.Fatalf("%+v: score %d by %x, want %d", b, got.Score, got.Line[0], want)
		}
	})
}

func TestLinesAreLegalUnderAnyLimit(t *testing.T) {
	s := newSearcher()
	limits := []Limits{{Nodes: 1}, {Nodes: 3000, Variety: 40}, {Stop: func() bool { return true }}}
	randomGames(6, func(b bitboard.Board) {
		for _, limit := range limits {
			line := s.Search(Game{Board: b}, limit).Line
			if len(line) == 0 {
				t.Fatalf("%+v: no move", b)
			}
			at := b
			for _, m := range line {
				if !slices.Contains(at.AppendMoves(nil), m) {
					t.Fatalf("%+v: illegal line %x", b, line)
				}
				at = at.Play(m)
			}
		}
	})
}

func TestTimeIsLookedAtOften(t *testing.T) {
	s := newSearcher()
	// On this clock a node takes a microsecond.
	elapsed := func() time.Duration { return time.Duration(s.nodes) * time.Microsecond }
	got := s.Search(Game{Board: bitboard.Start(true)}, Limits{Time: 20 * time.Millisecond, Elapsed: elapsed})
	if got.Nodes < 16_000 || got.Nodes > 21_000 {
		t.Fatalf("stopped after %d nodes, want about 20000", got.Nodes)
	}
}

func TestSearchDoesNotAllocate(t *testing.T) {
	s, game := newSearcher(), Game{Board: bitboard.Start(false)}
	s.line = make([]bitboard.Move, 0, maxLine)
	if n := testing.AllocsPerRun(3, func() { s.Search(game, Limits{Nodes: 20_000}) }); n > 0 {
		t.Fatalf("%v allocations", n)
	}
}

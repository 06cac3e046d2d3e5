package engine

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// identity writes what makes a move of international draughts: 22x42(27,37).
func identity(from, to Square, taken []Square) string {
	if len(taken) == 0 {
		return fmt.Sprintf("%d-%d", from, to)
	}
	list := strings.Trim(fmt.Sprint(slices.Sorted(slices.Values(taken))), "[]")
	return fmt.Sprintf("%dx%d(%s)", from, to, strings.ReplaceAll(list, " ", ","))
}

func identities(moves []Move) (texts []string) {
	for _, m := range moves {
		texts = append(texts, identity(m.From(), m.To(), m.Captured()))
	}
	slices.Sort(texts)
	return texts
}

// referenceMoves follows the rules square by square, and returns the routes of each legal move.
func referenceMoves(p Position) map[string][][]Square {
	v, most, best := International, 0, map[string][][]Square{}
	add := func(path, taken []Square) {
		if len(taken) > most {
			most, best = len(taken), map[string][][]Square{}
		}
		if name := identity(path[0], path[len(path)-1], taken); len(taken) == most {
			best[name] = append(best[name], path)
		}
	}
	var extend func(path, taken []Square)
	extend = func(path, taken []Square) {
		king := p.At(path[0]).IsKing()
		row, column := v.Coordinates(path[len(path)-1])
		for _, d := range [][2]int{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
			var prey Square
			for n := 1; king || n == 1 || n == 2 && prey != 0; n++ {
				s, onBoard := v.SquareAt(row+n*d[0], column+n*d[1])
				free := p.At(s) == NoPiece || s == path[0]
				if !onBoard || !free && (prey != 0 || p.At(s).Color() == p.Turn() || slices.Contains(taken, s)) {
					break
				}
				if longer := append(slices.Clone(path), s); !free {
					prey = s
				} else if prey != 0 {
					more := append(slices.Clone(taken), prey)
					add(longer, more)
					extend(longer, more)
				} else if taken == nil && (king || (d[0] < 0) == (p.Turn() == White)) {
					add(longer, nil)
				}
			}
		}
	}
	for s := Square(1); s <= 50; s++ {
		if p.At(s) != NoPiece && p.At(s).Color() == p.Turn() {
			extend([]Square{s}, nil)
		}
	}
	return best
}

// scattered has from 2 to 36 pieces, and in a third of cases no king.
func scattered(random *rand.Rand) Position {
	var sides [2]uint64
	var kings uint64
	kingsInTen := 2 * random.IntN(3)
	for _, index := range random.Perm(50)[:2+random.IntN(35)] {
		side, king := Color(random.IntN(2)), random.IntN(10) < kingsInTen
		if king {
			kings |= 1 << index
		}
		if king || !International.Crowns(side, Square(index+1)) {
			sides[side] |= 1 << index
		}
	}
	return newPosition(International, Color(random.IntN(2)), sides[White], sides[Black], kings)
}

func TestInternationalAgreesWithThePlainReference(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 10))
	withSeveralRoutes := 0
	for range 3000 {
		p := scattered(random)
		want, moves := referenceMoves(p), p.LegalMoves()
		if got := identities(moves); !slices.Equal(got, slices.Sorted(maps.Keys(want))) {
			t.Fatalf("%s: moves %v, want %v", p, got, want)
		}
		for _, m := range moves {
			routes := want[identity(m.From(), m.To(), m.Captured())]
			if got := p.Routes(m); fmt.Sprint(got) != fmt.Sprint(routes) || !slices.Equal(m.Path(), routes[0]) {
				t.Fatalf("%s: %s has the routes %v, want %v", p, m, got, routes)
			}
			for _, route := range routes {
				if got := p.MatchMoves(route); !slices.Equal(got, []Move{m}) {
					t.Fatalf("%s: %v is read as %v, want %s", p, route, got, m)
				}
			}
			withSeveralRoutes += min(len(routes)-1, 1)
		}
		// Perft plays and counts by itself, with short cuts for the last ply.
		if got, want := p.Perft(2), slowPerft(p, 2); got != want {
			t.Fatalf("%s: perft 2 is %d, want %d", p, got, want)
		}
	}
	if withSeveralRoutes < 100 {
		t.Errorf("only %d moves had several routes", withSeveralRoutes)
	}
}

func TestInternationalMovesTable(t *testing.T) {
	for _, row := range readTable(t, "international-moves.tsv") {
		got, want := identities(mustFEN(t, International, row[1]).LegalMoves()), strings.Fields(row[2])
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("%s %s: moves = %v, want %v", row[0], row[1], got, want)
		}
	}
}

package matching

import (
	"math/rand/v2"
	"slices"
	"testing"
)

type graph [][]bool

func randomGraph(r *rand.Rand, n int) graph {
	density := 0.15 + 0.7*r.Float64()
	g := make(graph, n)
	for v := range g {
		g[v] = make([]bool, n)
		for u := range v {
			g[u][v] = r.Float64() < density
			g[v][u] = g[u][v]
		}
	}
	return g
}

func (g graph) edge(u, v int) bool { return g[u][v] }

// matchings lists every matching that leaves the given number of vertices over.
func (g graph) matchings(over int) (all [][]int) {
	mate := slices.Repeat([]int{None}, len(g))
	var extend func(u, over int)
	extend = func(u, over int) {
		switch {
		case u == len(g):
			if over == 0 {
				all = append(all, slices.Clone(mate))
			}
			return
		case mate[u] != None:
			extend(u+1, over)
			return
		case over > 0:
			extend(u+1, over-1)
		}
		for v := u + 1; v < len(g); v++ {
			if g[u][v] && mate[v] == None {
				mate[u], mate[v] = v, u
				extend(u+1, over)
				mate[u], mate[v] = None, None
			}
		}
	}
	extend(0, over)
	return all
}

func keepLeast(all [][]int, value func(mate []int) int) (kept [][]int, least int) {
	least = value(slices.MinFunc(all, func(a, b []int) int { return value(a) - value(b) }))
	return slices.DeleteFunc(all, func(mate []int) bool { return value(mate) > least }), least
}

func TestMaximumAgreesWithEnumeration(t *testing.T) {
	for seed := range uint64(3000) {
		r := rand.New(rand.NewPCG(seed, 1))
		g := randomGraph(r, r.IntN(11))
		over := len(g) % 2
		for len(g.matchings(over)) == 0 {
			over += 2
		}
		got := Maximum(len(g), g.edge)
		if !slices.ContainsFunc(g.matchings(over), func(mate []int) bool { return slices.Equal(mate, got) }) {
			t.Fatalf("seed %d: %v is not a matching that leaves %d over", seed, got, over)
		}
	}
}

func TestSieveAgreesWithEnumeration(t *testing.T) {
	for seed := range uint64(4000) {
		r := rand.New(rand.NewPCG(seed, 2))
		n := 2 + 2*r.IntN(6)
		g := randomGraph(r, n)
		remaining := g.matchings(0)
		sieve, ok := NewSieve(n, g.edge, &Effort{})
		if ok != (len(remaining) > 0) {
			t.Fatalf("seed %d: ok = %v with %d perfect matchings", seed, ok, len(remaining))
		}
		if !ok {
			continue
		}
		for _, u := range r.Perm(n) {
			for r.IntN(3) > 0 {
				payers, cost := r.Perm(n)[:1+r.IntN(n)], randomCost(r, n)
				var want int
				remaining, want = keepLeast(remaining, func(mate []int) (sum int) {
					for _, payer := range payers {
						sum += cost(payer, mate[payer])
					}
					return sum
				})
				if got := sieve.Minimise(payers, cost); got != want {
					t.Fatalf("seed %d: least cost = %d, want %d", seed, got, want)
				}
			}
			sieve.Settle(u)
			remaining, _ = keepLeast(remaining, func(mate []int) int { return mate[u] })
		}
		if !slices.Equal(sieve.mate, remaining[0]) {
			t.Fatalf("seed %d: matching = %v, want %v", seed, sieve.mate, remaining[0])
		}
	}
}

// randomCost is low within clusters, since odd clusters are what make blossoms.
func randomCost(r *rand.Rand, n int) Cost {
	noise, clusters := 1+r.IntN(6), 1+r.IntN(4)
	cluster, table := make([]int, n), make([]int, n*n)
	for v := range cluster {
		cluster[v] = r.IntN(clusters)
	}
	for i := range table {
		table[i] = r.IntN(noise)
		if cluster[i/n] != cluster[i%n] {
			table[i] += 3
		}
	}
	return func(u, v int) int { return table[u*n+v] }
}

func TestExhaustedSieveStillHoldsAPerfectMatching(t *testing.T) {
	const n = 12
	for limit := int64(1); limit < 1000; limit += 7 {
		effort := &Effort{Limit: limit}
		sieve, _ := NewSieve(n, func(int, int) bool { return true }, effort)
		for r := rand.New(rand.NewPCG(1, 3)); !effort.Exhausted(); {
			sieve.Minimise(r.Perm(n), randomCost(r, n))
		}
		for u := range n {
			if sieve.Settle(u); sieve.Mate(u) == None || sieve.Mate(sieve.Mate(u)) != u {
				t.Fatalf("limit %d: %v is no perfect matching", limit, sieve.mate)
			}
		}
	}
}

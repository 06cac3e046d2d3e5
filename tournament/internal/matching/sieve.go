// Package matching finds matchings in general graphs: a largest one, and the
// perfect one that is best by a list of criteria in order of priority.
package matching

import (
	"math"
	"slices"
)

// A Sieve stands for a set of perfect matchings of one graph, at first all of
// them. Each criterion keeps those that are best by it, so no weight has to
// encode several criteria and all arithmetic fits in a machine word.
//
// By linear programming duality, the cheapest perfect matchings are those that
// use only tight edges and leave each blossom of positive dual by one edge.
// The sieve therefore keeps just those edges, those blossoms, and one member.
type Sieve struct {
	rows   []bitset
	open   bitset // the vertices whose mate is not yet settled
	odd    oddSets
	mate   []int
	effort *Effort
}

// Effort counts, roughly, the edges that sieves have examined.
type Effort struct {
	Spent int64
	// Limit, if not 0, is where sieves stop applying criteria. Their matchings
	// are then still perfect, but no longer the best.
	Limit int64
}

// Exhausted reports whether the limit has been passed.
func (e *Effort) Exhausted() bool { return e.Limit > 0 && e.Spent > e.Limit }

func (s *Sieve) spend(rows int) { s.effort.Spent += int64(rows) * int64(len(s.mate)) }

// A Cost is what vertex u pays for having mate v. It is never negative.
type Cost func(u, v int) int

// NewSieve returns the perfect matchings of a graph, or false if it has none.
// It asks about edges with u < v.
func NewSieve(n int, edge func(u, v int) bool, effort *Effort) (*Sieve, bool) {
	s := &Sieve{rows: make([]bitset, n), open: newBitset(n), mate: Maximum(n, edge), effort: effort}
	s.spend(n)
	if slices.Contains(s.mate, None) {
		return nil, false
	}
	for v := range n {
		s.rows[v] = newBitset(n)
		s.open.add(v)
		for u := range v {
			if edge(u, v) {
				s.rows[u].add(v)
				s.rows[v].add(u)
			}
		}
	}
	return s, true
}

// Mate is the mate of v in one of the matchings that remain.
func (s *Sieve) Mate(v int) int { return s.mate[v] }

// Minimise keeps the matchings in which the payers pay least, and returns that sum.
func (s *Sieve) Minimise(payers []int, cost Cost) int {
	if s.spend(len(payers)); s.effort.Exhausted() {
		return s.total(payers, cost)
	}
	// Nobody can pay less than their cheapest edge, and often nobody pays more.
	floors := make([]int, len(payers))
	bound := 0
	for i, u := range payers {
		floors[i] = s.cheapest(u, cost)
		bound += floors[i]
	}
	total := s.total(payers, cost)
	if total > bound {
		solved := s.solve(payers, floors, cost, total-bound)
		if solved == nil {
			return total
		}
		if total = s.total(payers, cost); total > bound {
			s.keepTight(solved)
			return total
		}
	}
	for i, u := range payers {
		for v := range s.rows[u].within(s.open) {
			if cost(u, v) > floors[i] {
				s.cut(u, v)
			}
		}
	}
	return total
}

// Settle keeps the matchings in which u has its lowest-numbered possible mate.
func (s *Sieve) Settle(u int) {
	for v := range s.rows[u].within(s.open) {
		if v != s.mate[u] && !s.reroute(u, v) {
			s.Minimise([]int{u}, func(_, v int) int { return v })
		}
		break
	}
	for _, v := range []int{u, s.mate[u]} {
		s.open.remove(v)
		clear(s.rows[v])
	}
}

func (s *Sieve) total(payers []int, cost Cost) int {
	sum := 0
	for _, u := range payers {
		sum += cost(u, s.mate[u])
	}
	return sum
}

func (s *Sieve) cheapest(u int, cost Cost) int {
	least := cost(u, s.mate[u])
	for v := range s.rows[u].within(s.open) {
		if least == 0 {
			break
		}
		least = min(least, cost(u, v))
	}
	return least
}

func (s *Sieve) cut(u, v int) {
	s.rows[u].remove(v)
	s.rows[v].remove(u)
}

// solve moves to a cheapest matching. The present one costs excess above the
// floors, so a dearer toll on leaving a blossom upholds the earlier criteria.
// It returns nil if the effort runs out.
func (s *Sieve) solve(payers, floors []int, cost Cost, excess int) *solver {
	const exempt = math.MinInt
	floor := slices.Repeat([]int{exempt}, len(s.mate))
	for i, u := range payers {
		floor[u] = floors[i]
	}
	odd, toll := s.odd, excess+1
	solver := newSolver(s.rows, s.open, s.mate, func(u, v int) int {
		sum := toll * odd.crossings(u, v)
		if floor[u] != exempt {
			sum += cost(u, v) - floor[u]
		}
		if floor[v] != exempt {
			sum += cost(v, u) - floor[v]
		}
		return 2 * sum // even costs keep the duals whole
	})
	before := slices.Clone(s.mate)
	if !solver.run(s.effort) {
		copy(s.mate, before)
		return nil
	}
	return solver
}

func (s *Sieve) keepTight(solved *solver) {
	s.spend(len(s.mate))
	odd := solved.oddSets()
	for u := range s.open.all() {
		for v := range s.rows[u].within(s.open) {
			if v > u && solved.slack(u, v)+2*odd.sharedDual(u, v) > 0 {
				s.cut(u, v)
			}
		}
	}
	s.odd = odd
}

// reroute tries to make v the mate of u by changing two or three pairs, which
// in a dense graph nearly always works when anything does.
func (s *Sieve) reroute(u, v int) bool {
	left, jilted := s.mate[u], s.mate[v]
	cross := s.odd.crossings
	spare := cross(u, left) + cross(v, jilted) - cross(u, v)
	if s.rows[left].has(jilted) && cross(left, jilted) == spare {
		s.join(u, v)
		s.join(left, jilted)
		return true
	}
	for x := range s.rows[left].within(s.open) {
		y := s.mate[x]
		if x == u || x == v || x == jilted || !s.rows[jilted].has(y) {
			continue
		}
		if cross(left, x)+cross(y, jilted) == spare+cross(x, y) {
			s.join(u, v)
			s.join(left, x)
			s.join(y, jilted)
			return true
		}
	}
	return false
}

func (s *Sieve) join(u, v int) { s.mate[u], s.mate[v] = v, u }

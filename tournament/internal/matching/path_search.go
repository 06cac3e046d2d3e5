package matching

import "slices"

// pathSearch is Edmonds' search for an augmenting path, without weights.
type pathSearch struct {
	edge func(u, v int) bool
	mate []int
	free bitset
	// barren marks the trees of failed searches, which no later path can enter.
	barren []bool

	previous []int // the vertex before this one, on a path that reaches it by an unmatched edge
	group    []int // union-find forest, whose roots are the bases of blossoms
	outer    []bool
	queue    []int
	seen     []int
	visit    int
}

func (s *pathSearch) augment(root int) bool {
	n := len(s.mate)
	s.previous = slices.Repeat([]int{None}, n)
	s.outer, s.seen, s.group = make([]bool, n), make([]int, n), make([]int, n)
	for v := range s.group {
		s.group[v] = v
	}
	s.queue = nil
	s.enqueue(root)
	// Looking for a free neighbour is cheap, so it runs ahead of the scans.
	for scanned, probed := 0, 0; scanned < len(s.queue); scanned++ {
		for ; probed < len(s.queue); probed++ {
			if s.finishAt(s.queue[probed]) {
				return true
			}
		}
		s.scan(s.queue[scanned])
	}
	for v := range n {
		s.barren[v] = s.barren[v] || s.outer[v] || s.previous[v] != None
	}
	return false
}

func (s *pathSearch) finishAt(u int) bool {
	for v := range s.free.all() {
		if s.joined(u, v) {
			s.previous[v] = u
			s.free.remove(v)
			s.flip(v)
			return true
		}
	}
	return false
}

func (s *pathSearch) joined(u, v int) bool { return s.edge(min(u, v), max(u, v)) }

func (s *pathSearch) enqueue(v int) {
	s.outer[v] = true
	s.queue = append(s.queue, v)
}

func (s *pathSearch) scan(u int) {
	for v, mate := range s.mate {
		switch {
		case s.barren[v]:
		case s.outer[v]:
			if s.base(u) != s.base(v) && s.joined(u, v) {
				base := s.meeting(u, v)
				s.shrink(u, v, base)
				s.shrink(v, u, base)
			}
		case s.previous[v] == None && mate != None && s.joined(u, v):
			s.previous[v] = u
			s.enqueue(mate)
		}
	}
}

func (s *pathSearch) base(v int) int {
	for s.group[v] != v {
		s.group[v] = s.group[s.group[v]]
		v = s.group[v]
	}
	return v
}

// meeting is the base at which the paths from u and v to the root join.
func (s *pathSearch) meeting(u, v int) int {
	s.visit++
	for ; ; u, v = v, u {
		if u == None {
			continue
		}
		u = s.base(u)
		if s.seen[u] == s.visit {
			return u
		}
		s.seen[u] = s.visit
		if u = s.mate[u]; u != None {
			u = s.previous[u]
		}
	}
}

// shrink merges the path from u up to base into one blossom, entered from across.
func (s *pathSearch) shrink(u, across, base int) {
	var path []int
	for s.base(u) != base {
		s.previous[u] = across
		across = s.mate[u]
		if !s.outer[across] {
			s.enqueue(across)
		}
		path = append(path, u, across)
		u = s.previous[across]
	}
	for _, v := range path {
		s.group[s.base(v)] = base
	}
}

func (s *pathSearch) flip(v int) {
	for v != None {
		u := s.previous[v]
		next := s.mate[u]
		s.mate[u], s.mate[v] = v, u
		v = next
	}
}

package matching

import "slices"

// None is the mate of a vertex that has none.
const None = -1

// Maximum returns each vertex's mate in a largest matching of the graph whose
// edges the function reports. It stores no edges, and on a dense graph asks
// about few of them.
func Maximum(n int, edge func(u, v int) bool) []int {
	mate := slices.Repeat([]int{None}, n)
	free := newBitset(n)
	for v := range n {
		free.add(v)
	}
	left := n
	// Going upwards from the end serves first the vertices that callers list
	// last, which have the fewest edges.
	for u := n - 1; u >= 0; u-- {
		for v := u - 1; v >= 0 && mate[u] == None; v-- {
			if mate[v] == None && edge(v, u) {
				mate[u], mate[v] = v, u
				free.remove(u)
				free.remove(v)
				left -= 2
			}
		}
	}
	search := pathSearch{edge: edge, mate: mate, free: free}
	for root := 0; root < n && left > 1; root++ {
		if mate[root] != None {
			continue
		}
		// A vertex from which no path starts now will never end one.
		free.remove(root)
		left--
		if search.augment(root) {
			left--
		}
	}
	return mate
}

// Unmatched counts the vertices that a largest matching leaves over.
func Unmatched(n int, edge func(u, v int) bool) int {
	count := 0
	for _, mate := range Maximum(n, edge) {
		if mate == None {
			count++
		}
	}
	return count
}

// pathSearch is Edmonds' search for an augmenting path, without weights.
type pathSearch struct {
	edge func(u, v int) bool
	mate []int
	free bitset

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
	for next := 0; next < len(s.queue); next++ {
		u := s.queue[next]
		for v := range s.free.all() {
			if s.joined(u, v) {
				s.previous[v] = u
				s.free.remove(v)
				s.flip(v)
				return true
			}
		}
		s.scan(u)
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

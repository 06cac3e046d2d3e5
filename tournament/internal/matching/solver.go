package matching

// solver is Edmonds' primal-dual algorithm for a cheapest perfect matching. It
// grows alternating trees from every free vertex at once, along tight edges,
// and moves the duals when no tree can grow. A perfect matching must exist.
type solver struct {
	n    int
	rows []bitset
	open bitset
	cost func(u, v int) int
	mate []int
	free bitset

	potential []int  // a vertex's dual plus those of the blossoms around it
	top       []int  // the outermost node that holds a vertex
	nodes     []node // the vertices, then the blossoms
	unused    []int  // nodes of dissolved blossoms
	nearest   []offer
	pending   []int // outer vertices not yet scanned
	closing   []int // scanned, but for the edges that close a blossom
	visit     int
}

// An offer is the edge of least slack known from some vertex to an outer one.
type offer struct{ outer, cost int }

func newSolver(rows []bitset, open bitset, mate []int, cost func(u, v int) int) *solver {
	n := len(mate)
	s := &solver{
		n: n, rows: rows, open: open, cost: cost, mate: mate, free: newBitset(n),
		potential: make([]int, n), top: make([]int, n), nodes: make([]node, n), nearest: make([]offer, n),
	}
	for v := range n {
		s.top[v] = v
		s.nodes[v] = node{parent: None, base: v}
	}
	return s
}

func (s *solver) run(effort *Effort) (finished bool) {
	// With all duals at zero, only pairs that cost nothing may stay or be made.
	missing := 0
	for u := range s.open.all() {
		if s.cost(u, s.mate[u]) > 0 {
			s.free.add(u)
			missing++
		}
	}
	for u := range s.free.all() {
		s.mate[u] = None
	}
	for u := range s.open.all() {
		if s.free.has(u) && s.matchGreedily(u) {
			missing -= 2
		}
	}
	for ; missing > 0; missing -= 2 {
		// A step goes through the vertices about once.
		if effort.Spent += int64(s.augmentOnce()) * int64(s.n); effort.Exhausted() {
			return false
		}
	}
	return true
}

func (s *solver) matchGreedily(u int) bool {
	for v := range s.rows[u].within(s.free) {
		if s.cost(u, v) == 0 {
			s.mate[u], s.mate[v] = v, u
			s.free.remove(u)
			s.free.remove(v)
			return true
		}
	}
	return false
}

// slack is valid for an edge between two outermost nodes.
func (s *solver) slack(u, v int) int { return s.cost(u, v) - s.potential[u] - s.potential[v] }

func (s *solver) topOf(v int) *node { return &s.nodes[s.top[v]] }

func (s *solver) augmentOnce() (steps int) {
	s.pending, s.closing = s.pending[:0], s.closing[:0]
	for v := range s.open.all() {
		s.topOf(v).label = unlabelled
		s.nearest[v].outer = None
	}
	for v := range s.free.all() {
		s.setLabel(s.top[v], outer, link{None, v}, v)
	}
	for augmented := false; !augmented; steps++ {
		// Blossoms wait, since in a dense graph most paths are found without them.
		switch {
		case len(s.pending) > 0:
			augmented = s.scan(pop(&s.pending))
		case len(s.closing) > 0:
			s.closeBlossoms(pop(&s.closing))
		default:
			augmented = s.moveDuals()
		}
	}
	s.dissolveSpent()
	return steps
}

func pop(stack *[]int) int {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

// scan follows the tight edges of an outer vertex and notes the others.
func (s *solver) scan(u int) (augmented bool) {
	// Looking first for another root spares the growth of a large tree.
	for v := range s.rows[u].within(s.free) {
		if v != s.topOf(u).root && s.slack(u, v) == 0 {
			return s.follow(u, v)
		}
	}
	closes := false
	for v := range s.rows[u].within(s.open) {
		if s.top[v] == s.top[u] {
			continue
		}
		cost, label := s.cost(u, v), s.topOf(v).label
		tight := cost == s.potential[u]+s.potential[v]
		switch {
		case tight && label == outer && s.topOf(v).root == s.topOf(u).root:
			closes = true
		case tight && label != inner:
			if s.follow(u, v) {
				return true
			}
		case label == outer:
			s.note(u, offer{v, cost})
		default:
			s.note(v, offer{u, cost})
		}
	}
	if closes {
		s.closing = append(s.closing, u)
	}
	return false
}

func (s *solver) closeBlossoms(u int) {
	for v := range s.rows[u].within(s.open) {
		if to := s.topOf(v); s.top[v] != s.top[u] && to.label == outer && to.root == s.topOf(u).root && s.slack(u, v) == 0 {
			s.shrink(u, v)
		}
	}
}

func (s *solver) note(v int, o offer) {
	known := s.nearest[v]
	if known.outer == None || o.cost-s.potential[o.outer] < known.cost-s.potential[known.outer] {
		s.nearest[v] = o
	}
}

// follow takes the tight edge from outer vertex u to v, which is not inner.
func (s *solver) follow(u, v int) (augmented bool) {
	from, to := s.topOf(u), s.topOf(v)
	switch {
	case to.label == unlabelled:
		mate := s.mate[to.base]
		s.setLabel(s.top[v], inner, link{u, v}, from.root)
		s.setLabel(s.top[mate], outer, link{to.base, mate}, from.root)
		return false
	case to.root == from.root:
		s.shrink(u, v)
		return false
	}
	s.flip(u, v)
	s.flip(v, u)
	return true
}

package matching

import "math"

// moveDuals raises the outer duals and lowers the inner ones until an edge
// becomes tight or an inner blossom is spent, and acts on that.
func (s *solver) moveDuals() (augmented bool) {
	step, reached, spent := math.MaxInt, None, None
	for v := range s.open.all() {
		room := s.room(v)
		if room < step && s.top[s.nearest[v].outer] == s.top[v] {
			s.findNearest(v)
			room = s.room(v)
		}
		if room < step {
			step, reached = room, v
		}
	}
	for b := range s.topBlossoms() {
		if s.nodes[b].label == inner && s.nodes[b].dual < step {
			step, spent = s.nodes[b].dual, b
		}
	}
	for v := range s.open.all() {
		s.potential[v] += step * int(s.topOf(v).label)
	}
	for b := range s.topBlossoms() {
		s.nodes[b].dual += step * int(s.nodes[b].label)
	}
	if spent != None {
		s.expand(spent)
		return false
	}
	return s.follow(s.nearest[reached].outer, reached)
}

// room is how far the duals can move before the offer to v becomes tight.
func (s *solver) room(v int) int {
	o, label := s.nearest[v], s.topOf(v).label
	if o.outer == None || label == inner {
		return math.MaxInt
	}
	slack := o.cost - s.potential[v] - s.potential[o.outer]
	if label == outer {
		return slack / 2
	}
	return slack
}

// findNearest replaces an offer that a blossom has swallowed.
func (s *solver) findNearest(v int) {
	s.nearest[v].outer = None
	for u := range s.rows[v].within(s.open) {
		if s.top[u] != s.top[v] && s.topOf(u).label == outer {
			s.note(v, offer{u, s.cost(u, v)})
		}
	}
}

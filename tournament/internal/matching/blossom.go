package matching

import (
	"iter"
	"slices"
)

// A label is a node's place in an alternating tree, and the sign of the change to its dual.
type label int8

const (
	inner      label = -1
	unlabelled label = 0
	outer      label = 1
)

// A link is an edge with a direction.
type link struct{ from, to int }

func (l link) reversed() link { return link{l.to, l.from} }

// A node is a vertex, or a blossom: an odd cycle of nodes.
type node struct {
	parent int
	base   int // the one vertex that is not matched within the node
	dual   int

	// links[i] leads from children[i] to the next child. The first child holds
	// the base, so the links at odd places are the matched ones.
	children []int
	links    []link

	label label
	via   link // the edge from the node's parent in the tree
	root  int
	seen  int
}

func (s *solver) topBlossoms() iter.Seq[int] {
	return func(yield func(int) bool) {
		for b := s.n; b < len(s.nodes); b++ {
			if s.nodes[b].children != nil && s.nodes[b].parent == None && !yield(b) {
				return
			}
		}
	}
}

func (s *solver) eachVertex(b int, do func(v int)) {
	if b < s.n {
		do(b)
		return
	}
	for _, child := range s.nodes[b].children {
		s.eachVertex(child, do)
	}
}

func (s *solver) setLabel(b int, l label, via link, root int) {
	s.nodes[b].label, s.nodes[b].via, s.nodes[b].root = l, via, root
	if l == outer {
		s.eachVertex(b, func(v int) { s.pending = append(s.pending, v) })
	}
}

// above is the node's parent in its tree.
func (s *solver) above(b int) int {
	if from := s.nodes[b].via.from; from != None {
		return s.top[from]
	}
	return None
}

// meeting is the node at which the paths from a and b to their root join.
func (s *solver) meeting(a, b int) int {
	s.visit++
	for ; ; a, b = b, a {
		if a == None {
			continue
		}
		if s.nodes[a].seen == s.visit {
			return a
		}
		s.nodes[a].seen = s.visit
		a = s.above(a)
	}
}

// shrink makes a blossom of the cycle that the edge from u to v closes.
func (s *solver) shrink(u, v int) {
	first := s.meeting(s.top[u], s.top[v])
	blossom := s.nodes[first]
	blossom.dual, blossom.children, blossom.links = 0, nil, nil
	for b := s.top[u]; b != first; b = s.above(b) {
		blossom.children = append(blossom.children, b)
		blossom.links = append(blossom.links, s.nodes[b].via)
	}
	blossom.children = append(blossom.children, first)
	slices.Reverse(blossom.children)
	slices.Reverse(blossom.links)
	blossom.links = append(blossom.links, link{u, v})
	for b := s.top[v]; b != first; b = s.above(b) {
		blossom.children = append(blossom.children, b)
		blossom.links = append(blossom.links, s.nodes[b].via.reversed())
	}

	id := s.store(blossom)
	for _, child := range blossom.children {
		s.nodes[child].parent = id
		wasInner := s.nodes[child].label == inner
		s.eachVertex(child, func(w int) {
			s.top[w] = id
			if wasInner {
				s.pending = append(s.pending, w)
			}
		})
	}
}

func (s *solver) store(blossom node) int {
	if len(s.unused) > 0 {
		id := pop(&s.unused)
		s.nodes[id] = blossom
		return id
	}
	s.nodes = append(s.nodes, blossom)
	return len(s.nodes) - 1
}

// release frees a blossom's children, without telling their vertices.
func (s *solver) release(b int) (children []int) {
	children = s.nodes[b].children
	for _, child := range children {
		s.nodes[child].parent, s.nodes[child].label = None, unlabelled
	}
	s.nodes[b].children = nil
	s.unused = append(s.unused, b)
	return children
}

func (s *solver) promote(b int) { s.eachVertex(b, func(v int) { s.top[v] = b }) }

// dissolveSpent takes apart the outermost blossoms that have no dual.
func (s *solver) dissolveSpent() {
	var dissolve func(b int)
	dissolve = func(b int) {
		if b < s.n || s.nodes[b].dual > 0 {
			s.promote(b)
			return
		}
		for _, child := range s.release(b) {
			dissolve(child)
		}
	}
	for b := range s.topBlossoms() {
		if s.nodes[b].dual == 0 {
			dissolve(b)
		}
	}
}

// expand takes apart an inner blossom. The even way round it, from where the
// tree enters to its base, stays in the tree.
func (s *solver) expand(b int) {
	blossom := s.nodes[b]
	for _, child := range s.release(b) {
		s.promote(child)
	}
	i := slices.Index(blossom.children, s.top[blossom.via.to])
	forwards := i%2 == 1
	via := blossom.via
	for l := inner; ; l = -l {
		s.setLabel(blossom.children[i], l, via, blossom.root)
		switch {
		case i == 0:
			return
		case forwards:
			via, i = blossom.links[i], (i+1)%len(blossom.children)
		default:
			via, i = blossom.links[i-1].reversed(), i-1
		}
	}
}

// flip matches outer vertex v to mate, and alternates the path to its root.
func (s *solver) flip(v, mate int) {
	s.free.remove(s.topOf(v).root)
	for {
		b := s.top[v]
		s.rebase(b, v)
		s.mate[v] = mate
		if b = s.above(b); b == None {
			return
		}
		entry := s.nodes[b].via
		s.rebase(b, entry.to)
		s.mate[entry.to] = entry.from
		v, mate = entry.from, entry.to
	}
}

// rebase rematches the inside of node b so that v is its base.
func (s *solver) rebase(b, v int) {
	blossom := &s.nodes[b]
	if blossom.base == v {
		return
	}
	child := v
	for s.nodes[child].parent != b {
		child = s.nodes[child].parent
	}
	s.rebase(child, v)
	i := slices.Index(blossom.children, child)
	blossom.children = slices.Concat(blossom.children[i:], blossom.children[:i])
	blossom.links = slices.Concat(blossom.links[i:], blossom.links[:i])
	blossom.base = v
	for j := 1; j < len(blossom.links); j += 2 {
		l := blossom.links[j]
		s.rebase(blossom.children[j], l.from)
		s.rebase(blossom.children[j+1], l.to)
		s.mate[l.from], s.mate[l.to] = l.to, l.from
	}
}

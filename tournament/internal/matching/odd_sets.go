package matching

// oddSets is a family of nested sets of vertices: the blossoms of positive
// dual. The zero value is the empty family.
type oddSets struct {
	home []int    // the innermost set of each vertex
	sets []oddSet // sets[0] stands for the whole graph
}

type oddSet struct {
	parent, depth int
	dual          int // summed with those of the sets around it
}

// crossings counts the sets that hold exactly one of u and v.
func (o oddSets) crossings(u, v int) int {
	if o.home == nil || o.home[u] == o.home[v] {
		return 0
	}
	return o.sets[o.home[u]].depth + o.sets[o.home[v]].depth - 2*o.shared(u, v).depth
}

// sharedDual sums the duals of the sets that hold both u and v.
func (o oddSets) sharedDual(u, v int) int {
	if o.home == nil {
		return 0
	}
	return o.shared(u, v).dual
}

func (o oddSets) shared(u, v int) oddSet {
	a, b := o.home[u], o.home[v]
	for a != b {
		// A set is always listed after its parent.
		if a > b {
			a = o.sets[a].parent
		} else {
			b = o.sets[b].parent
		}
	}
	return o.sets[a]
}

func (s *solver) oddSets() oddSets {
	family := oddSets{home: make([]int, s.n), sets: []oddSet{{}}}
	var descend func(b, around int)
	descend = func(b, around int) {
		if b < s.n {
			family.home[b] = around
			return
		}
		if dual := s.nodes[b].dual; dual > 0 {
			parent := family.sets[around]
			family.sets = append(family.sets, oddSet{around, parent.depth + 1, parent.dual + dual})
			around = len(family.sets) - 1
		}
		for _, child := range s.nodes[b].children {
			descend(child, around)
		}
	}
	for b := range s.topBlossoms() {
		descend(b, 0)
	}
	if len(family.sets) == 1 {
		return oddSets{}
	}
	return family
}

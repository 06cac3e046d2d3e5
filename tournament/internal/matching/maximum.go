package matching

import "slices"

// None is the mate of a vertex that has none.
const None = -1

// Maximum returns each vertex's mate in a largest matching of the graph whose
// edges the function reports. It stores no edges, and on a dense graph asks
// about few of them.
func Maximum(n int, edge func(u, v int) bool) []int {
	mate := matchScarcestFirst(n, edge)
	free, left := newBitset(n), 0
	for v := range n {
		if mate[v] == None {
			free.add(v)
			left++
		}
	}
	search := pathSearch{edge: edge, mate: mate, free: free, barren: make([]bool, n)}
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

// matchScarcestFirst matches greedily. It starts from the vertices that a sample
// shows to have few edges, which would otherwise each cost a search.
func matchScarcestFirst(n int, edge func(u, v int) bool) []int {
	const samples = 8
	joined := func(u, v int) bool { return u != v && edge(min(u, v), max(u, v)) }
	var byDegree [samples + 1][]int
	for u := range n {
		degree := 0
		for i := range samples {
			if joined(u, i*n/samples) {
				degree++
			}
		}
		byDegree[degree] = append(byDegree[degree], u)
	}
	order, mate := slices.Concat(byDegree[:]...), slices.Repeat([]int{None}, n)
	for i, u := range order {
		for _, v := range order[i+1:] {
			if mate[u] != None {
				break
			}
			if mate[v] == None && joined(u, v) {
				mate[u], mate[v] = v, u
			}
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

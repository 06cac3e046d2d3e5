package peoplepages

import "testing"

func TestARatingGraphStaysInItsBox(t *testing.T) {
	for _, ratings := range [][]int{{1500, 1500}, {1500, 1662, 1338}, {100, 2900}, {40, -30}} {
		graph := newRatingGraph(ratings)
		low, high := graph.Levels[0], graph.Levels[len(graph.Levels)-1]
		if low.Rating > graph.Low || high.Rating < graph.High || low.Y != graphBottom || high.Y != graphTop ||
			len(graph.Levels) > 7 || graph.LastX != graphRight {
			t.Errorf("%v: got %+v", ratings, graph)
		}
	}
	if newRatingGraph([]int{1500}) != nil {
		t.Error("one rating made a graph")
	}
}

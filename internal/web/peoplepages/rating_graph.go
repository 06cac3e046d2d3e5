package peoplepages

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// The plot's box inside a picture of 480 by 160.
const (
	graphLeft, graphRight = 44.0, 472.0
	graphTop, graphBottom = 10.0, 150.0
)

// ratingGraph is a player's rating game by game, as the "rating-graph" partial draws it.
type ratingGraph struct {
	Line         string
	LastX, LastY float64
	Levels       []graphLevel
	First, Last  int
	Low, High    int
}

// graphLevel is a horizontal rule at a round rating.
type graphLevel struct {
	Rating int
	Y      float64
}

// newRatingGraph plots ratings, oldest first. Fewer than two make no graph.
func newRatingGraph(ratings []int) *ratingGraph {
	if len(ratings) < 2 {
		return nil
	}
	g := &ratingGraph{First: ratings[0], Last: ratings[len(ratings)-1], Low: slices.Min(ratings), High: slices.Max(ratings)}
	step := 25
	for g.High-g.Low > 4*step {
		step *= 2
	}
	floor := int(math.Floor(float64(g.Low)/float64(step))) * step
	ceiling := floor + ((g.High-floor)/step+1)*step
	height := func(rating int) float64 {
		return math.Round(graphBottom - (graphBottom-graphTop)*float64(rating-floor)/float64(ceiling-floor))
	}
	for level := floor; level <= ceiling; level += step {
		g.Levels = append(g.Levels, graphLevel{level, height(level)})
	}
	points := make([]string, len(ratings))
	for i, rating := range ratings {
		g.LastX, g.LastY = graphLeft+(graphRight-graphLeft)*float64(i)/float64(len(ratings)-1), height(rating)
		points[i] = fmt.Sprintf("%.1f,%.0f", g.LastX, g.LastY)
	}
	g.Line = strings.Join(points, " ")
	return g
}

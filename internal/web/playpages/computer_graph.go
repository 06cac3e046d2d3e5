package playpages

import (
	"fmt"
	"strings"
)

// analysisGraph is White's expected result over a game, in a picture one unit
// wide for each ply and 100 high, which the page stretches.
type analysisGraph struct {
	Width int
	// Curve and Area are SVG paths: the line, and White's share below it.
	Curve, Area string
	Dots        []analysisDot
}

// analysisDot is a marked move.
type analysisDot struct {
	X    int
	Y    float64
	Mark string
}

func newAnalysisGraph(steps []analysisStep) analysisGraph {
	// A margin keeps a won position's line, and its dots, inside the picture.
	height := func(step analysisStep) float64 { return float64(int(960-920*step.Expected)) / 10 }
	graph := analysisGraph{Width: max(len(steps)-1, 1)}
	points := make([]string, len(steps))
	for i, step := range steps {
		points[i] = fmt.Sprint(step.Ply, " ", height(step))
		if step.Mark != "" {
			graph.Dots = append(graph.Dots, analysisDot{step.Ply, height(step), step.Mark})
		}
	}
	graph.Curve = fmt.Sprint("M", strings.Join(points, "L"), "H", graph.Width)
	graph.Area = graph.Curve + "V100H0Z"
	return graph
}

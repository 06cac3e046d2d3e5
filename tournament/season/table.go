// Package season ranks people over many events, as a pure function of their places.
//
// Every result is rounded to a hundredth before it is added, so a total is exactly
// the sum of the figures that are shown.
package season

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Rules say what a result is worth, and which results count.
type Rules struct {
	// PointsByPlace starts from first place; later places get 0. If it is empty,
	// a result is worth the points scored in its event.
	PointsByPlace []float64 `json:"points_by_place,omitempty"`
	// SplitTies gives those who share a place the mean of the places that they
	// fill. Otherwise each gets the points of the shared place.
	SplitTies bool `json:"split_ties,omitempty"`
	// Best is how many of a person's results count, or 0 for all.
	Best int `json:"best,omitempty"`
	// MinAppearances is how many results a person needs to have a rank.
	MinAppearances int `json:"min_appearances,omitempty"`
}

// CoppaItalia returns the scale reported for the Coppa Italia, in which an event's
// weight is its number of stars. It is not taken from an official text.
func CoppaItalia() []float64 {
	scale := []float64{200, 170, 150, 135, 120, 110, 105, 100, 95}
	for points := 89.0; points >= 1; points-- {
		scale = append(scale, points)
	}
	return scale
}

// Event is one finished event.
type Event struct {
	Weight   float64
	Placings []Placing
}

// Placing is how one person finished.
type Placing struct {
	Person, Category string
	// Place counts from 1, and may be shared.
	Place  int
	Points float64
}

// Result is what one event gave a person.
type Result struct {
	// Event is an index into the events.
	Event, Place int
	// Points are Base times the event's weight.
	Base, Points float64
	Counted      bool
}

// Line is one person's part of a table.
type Line struct {
	// Rank is shared by equal totals, and is 0 for too few appearances.
	Rank   int
	Person string
	// Category is the last that the person had in any of the events.
	Category string
	Total    float64
	// Results are in the order of the events.
	Results []Result
}

// Table ranks everyone who has a place in the events, which come oldest first.
// Those with too few appearances follow the others.
func (r Rules) Table(events []Event) []Line {
	var lines []Line
	at := map[string]int{}
	for index, event := range events {
		worth := r.worthIn(event)
		for _, p := range event.Placings {
			if _, known := at[p.Person]; !known {
				at[p.Person], lines = len(lines), append(lines, Line{Person: p.Person})
			}
			line, base := &lines[at[p.Person]], rounded(worth(p))
			line.Category = cmp.Or(p.Category, line.Category)
			line.Results = append(line.Results, Result{Event: index, Place: p.Place, Base: base, Points: rounded(base * event.Weight)})
		}
	}
	for i := range lines {
		r.addUp(&lines[i])
	}
	slices.SortFunc(lines, func(a, b Line) int {
		return cmp.Or(cmp.Compare(b.Rank, a.Rank), cmp.Compare(b.Total, a.Total), cmp.Compare(a.Person, b.Person))
	})
	return numbered(lines)
}

// worthIn returns what a placing in an event is worth before its weight.
func (r Rules) worthIn(event Event) func(Placing) float64 {
	if len(r.PointsByPlace) == 0 {
		return func(p Placing) float64 { return p.Points }
	}
	sharing := map[int]int{}
	for _, p := range event.Placings {
		if r.SplitTies || sharing[p.Place] == 0 {
			sharing[p.Place]++
		}
	}
	worth := make(map[int]float64, len(sharing))
	for place, people := range sharing {
		sum, last := 0.0, len(r.PointsByPlace)
		for _, points := range r.PointsByPlace[min(place-1, last):min(place-1+people, last)] {
			sum += points
		}
		worth[place] = sum / float64(people)
	}
	return func(p Placing) float64 { return worth[p.Place] }
}

// addUp counts a line's best results, the earlier of two equals, and gives it rank 1 if it is to have one.
func (r Rules) addUp(line *Line) {
	best := make([]*Result, len(line.Results))
	for i := range best {
		best[i] = &line.Results[i]
	}
	if r.Best > 0 && r.Best < len(best) {
		slices.SortFunc(best, func(a, b *Result) int { return cmp.Or(cmp.Compare(b.Points, a.Points), a.Event-b.Event) })
		best = best[:r.Best]
	}
	for _, result := range best {
		result.Counted, line.Total = true, rounded(line.Total+result.Points)
	}
	if len(line.Results) >= r.MinAppearances {
		line.Rank = 1
	}
}

func rounded(points float64) float64 { return math.Round(points*100) / 100 }

// numbered gives sorted lines their ranks, but for those that have none.
func numbered(lines []Line) []Line {
	for i := range lines {
		switch {
		case lines[i].Rank == 0:
		case i > 0 && lines[i].Total == lines[i-1].Total:
			lines[i].Rank = lines[i-1].Rank
		default:
			lines[i].Rank = i + 1
		}
	}
	return lines
}

// InCategory returns the lines of one category, in any case of letters, ranked among themselves.
func InCategory(table []Line, category string) []Line {
	return numbered(slices.DeleteFunc(slices.Clone(table), func(line Line) bool { return !strings.EqualFold(line.Category, category) }))
}

// Categories lists those of a table, in alphabetical order.
func Categories(table []Line) []string {
	var categories []string
	for _, line := range table {
		if line.Category != "" {
			categories = append(categories, line.Category)
		}
	}
	slices.SortFunc(categories, func(a, b string) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a), strings.ToLower(b)), cmp.Compare(a, b))
	})
	return slices.CompactFunc(categories, strings.EqualFold)
}

package season_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/tournament/season"
)

func ExampleRules_Table() {
	rules := season.Rules{PointsByPlace: []float64{10, 6, 3}, Best: 2, MinAppearances: 2}
	for _, line := range rules.Table([]season.Event{
		{Weight: 1, Placings: []season.Placing{{Person: "a", Place: 1}, {Person: "b", Place: 2}}},
		{Weight: 1, Placings: []season.Placing{{Person: "b", Place: 1}, {Person: "a", Place: 2}}},
		{Weight: 2.5, Placings: []season.Placing{{Person: "c", Place: 1}, {Person: "b", Place: 2}, {Person: "a", Place: 3}}},
	}) {
		fmt.Println(line.Rank, line.Person, line.Total)
	}
	// Output:
	// 1 b 25
	// 2 a 17.5
	// 0 c 25
}

func TestTheCoppaItaliaScaleFallsToOne(t *testing.T) {
	scale := season.CoppaItalia()
	if want := []float64{200, 170, 150, 135, 120, 110, 105, 100, 95, 89, 88}; !slices.Equal(scale[:11], want) || len(scale) != 98 || scale[97] != 1 {
		t.Errorf("got %v", scale)
	}
}

func randomSeason(random *rand.Rand) (rules season.Rules, events []season.Event) {
	rules = season.Rules{SplitTies: random.IntN(2) == 0, Best: random.IntN(4), MinAppearances: random.IntN(4)}
	for points := random.IntN(12); points > 0; points -= 1 + random.IntN(3) {
		rules.PointsByPlace = append(rules.PointsByPlace, float64(points))
	}
	for range random.IntN(7) {
		event, place := season.Event{Weight: float64(1+random.IntN(30)) / 10}, 1
		for i, person := range random.Perm(8)[:random.IntN(9)] {
			if random.IntN(3) > 0 {
				place = i + 1
			}
			event.Placings = append(event.Placings, season.Placing{
				Person: fmt.Sprint(person), Category: []string{"", "A", "a", "B"}[random.IntN(4)], Place: place, Points: float64(random.IntN(9)) / 2,
			})
		}
		events = append(events, event)
	}
	return rules, events
}

// recount works out one person's total in hundredths, the slow way.
func recount(rules season.Rules, events []season.Event, person string) (total, appearances int, category string) {
	var values []int
	for _, event := range events {
		for _, own := range event.Placings {
			if own.Person != person {
				continue
			}
			if own.Category != "" {
				category = own.Category
			}
			base := own.Points
			if rules.PointsByPlace != nil {
				scale, sum, filled := append(slices.Clone(rules.PointsByPlace), make([]float64, 20)...), 0.0, 0
				for _, other := range event.Placings {
					if other == own || rules.SplitTies && other.Place == own.Place {
						sum, filled = sum+scale[own.Place-1+filled], filled+1
					}
				}
				base = math.Round(100*sum/float64(filled)) / 100
			}
			values = append(values, int(math.Round(base*event.Weight*100)))
		}
	}
	slices.Sort(values)
	slices.Reverse(values)
	for i, value := range values {
		if rules.Best == 0 || i < rules.Best {
			total += value
		}
	}
	return total, len(values), category
}

func TestATableEqualsARecount(t *testing.T) {
	for seed := range uint64(1000) {
		rules, events := randomSeason(rand.New(rand.NewPCG(seed, 13)))
		whole := rules.Table(events)
		for category, table := range map[string][]season.Line{"": whole, "a": season.InCategory(whole, "a")} {
			totals, ranked := map[string]int{}, map[string]bool{}
			for _, person := range strings.Split("01234567", "") {
				total, appearances, last := recount(rules, events, person)
				if appearances > 0 && (category == "" || strings.ToLower(last) == category) {
					totals[person], ranked[person] = total, appearances >= rules.MinAppearances
				}
			}
			if len(table) != len(totals) {
				t.Fatalf("seed %d: %d lines for %d people", seed, len(table), len(totals))
			}
			for i, line := range table {
				rank, shown := 1, 0.0
				for other, total := range totals {
					if ranked[other] && total > totals[line.Person] {
						rank++
					}
				}
				if !ranked[line.Person] {
					rank = 0
				}
				for _, result := range line.Results {
					if result.Counted {
						shown += result.Points
					}
				}
				if line.Rank != rank || line.Total != float64(totals[line.Person])/100 || math.Abs(shown-line.Total) > 1e-6 || rank > i+1 {
					t.Fatalf("seed %d: line %d is %+v; want rank %d with %d hundredths", seed, i, line, rank, totals[line.Person])
				}
			}
		}
	}
}

func TestCategoriesAreListedOnceWhateverTheirCase(t *testing.T) {
	got := season.Categories([]season.Line{{Category: "junior"}, {}, {Category: "Senior"}, {Category: "Junior"}})
	if !slices.Equal(got, []string{"Junior", "Senior"}) {
		t.Errorf("got %q", got)
	}
}

package team

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestClubsRankByTheirBestPlayers(t *testing.T) {
	scorers := []Scorer{{"", 9}, {"north", 8}, {"south", 6}, {"east", 6}, {"south", 4}, {"east", 4}, {"east", 4}, {"north", 2}, {"west", 1}}
	const want = "[{north 1 10 [1 7] 2} {east 2 10 [3 5] 3} {south 2 10 [2 4] 2} {west 4 1 [8] 1}]"
	if got := fmt.Sprint(RankClubs(scorers, 2)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestClubsPointsEqualARecount(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 1))
	for range 300 {
		scorers, best, points := make([]Scorer, random.IntN(40)), 1+random.IntN(5), map[string][]float64{}
		for i := range scorers {
			scorers[i] = Scorer{fmt.Sprint("club ", random.IntN(8)), float64(random.IntN(20)) / 2}
			points[scorers[i].Club] = append(points[scorers[i].Club], scorers[i].Points)
		}
		slices.SortFunc(scorers, func(a, b Scorer) int { return cmp.Compare(b.Points, a.Points) })
		lines := RankClubs(scorers, best)
		if len(lines) != len(points) {
			t.Fatalf("%d lines for %d clubs", len(lines), len(points))
		}
		for i, line := range lines {
			own, sum := slices.Sorted(slices.Values(points[line.Club])), 0.0
			for _, value := range own[max(0, len(own)-best):] {
				sum += value
			}
			if line.Points != sum || line.Players != len(own) || i > 0 && (sum > lines[i-1].Points || sum < lines[i-1].Points && line.Rank != i+1) {
				t.Fatalf("best %d of %v: line %d is %+v", best, scorers, i, line)
			}
		}
	}
}

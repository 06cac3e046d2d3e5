package prize

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func winnersOf(out Outcome) (winners []int) {
	for _, award := range out.Awards {
		winners = append(winners, award.Winner)
	}
	return winners
}

func TestWorkedExamples(t *testing.T) {
	field := []Finisher{{"", 1, 9}, {"j", 2, 7}, {"", 3, 7}, {"j", 3, 7}, {"", 5, 2}}
	for _, c := range []struct {
		name   string
		rule   Rule
		prizes []Prize
		want   string
	}{
		{"the larger of two", Highest, []Prize{{"", 100}, {"", 50}, {"j", 60}}, "[0 2 1] [100 60 50 0 0]"},
		{"equal amounts go as listed", Highest, []Prize{{"", 100}, {"j", 50}, {"", 50}}, "[0 1 2] [100 50 50 0 0]"},
		{"a list keeps its order", Highest, []Prize{{"", 0}, {"", 50}}, "[0 1] [0 50 0 0 0]"},
		{"a cup comes after money", Highest, []Prize{{"j", 0}, {"", 9}, {"", 8}, {"x", 5}}, "[3 0 1 -1] [9 8 0 0 0]"},
		{"adding up", AddUp, []Prize{{"", 100}, {"", 50}, {"j", 60}}, "[0 1 1] [100 110 0 0 0]"},
		{"odd cents", Share, []Prize{{"", 200}, {"", 60}, {"", 40}}, "[0 1 2] [200 34 33 33 0]"},
		{"a small category prize is pooled", Share, []Prize{{"", 200}, {"", 80}, {"j", 10}}, "[0 1 3] [200 30 30 30 0]"},
		{"a large one is not", Share, []Prize{{"", 200}, {"", 10}, {"j", 80}}, "[0 2 1] [200 40 10 40 0]"},
	} {
		out := Give(c.prizes, field, c.rule)
		if got := fmt.Sprint(winnersOf(out), out.Paid); got != c.want {
			t.Errorf("%s: %s, want %s", c.name, got, c.want)
		}
	}
	got := Give([]Prize{{"", 100}, {"", 50}, {"j", 60}}, field, Highest).Awards[1]
	if want := (Award{Winner: 2, Passed: []int{2}, Tied: true}); !reflect.DeepEqual(got, want) {
		t.Errorf("the reasons are %+v, want %+v", got, want)
	}
}

func randomEvent(random *rand.Rand) (prizes []Prize, field []Finisher) {
	categories := []string{"", "", "a", "b", "c"}
	for range random.IntN(12) {
		prizes = append(prizes, Prize{categories[random.IntN(5)], int64(random.IntN(6) * 1001)})
	}
	// Each list falls, as an organiser's does, while the lists stay mixed.
	for i := range prizes {
		for j := i + 1; j < len(prizes); j++ {
			if prizes[i].Category == prizes[j].Category && prizes[j].Cents > prizes[i].Cents {
				prizes[i], prizes[j] = prizes[j], prizes[i]
			}
		}
	}
	score := 20.0
	for i := range random.IntN(14) {
		score -= float64(random.IntN(2))
		field = append(field, Finisher{categories[random.IntN(5)], i + 1, score})
	}
	return prizes, field
}

// recount works from the other side: each player in turn picks the best that is left for them.
func recount(prizes []Prize, field []Finisher, rule Rule) []int {
	winners := slices.Repeat([]int{Nobody}, len(prizes))
	for i, f := range field {
		picks := [][]string{{"", f.Category}}
		if rule == AddUp && f.Category != "" {
			picks = [][]string{{""}, {f.Category}}
		}
		for _, lists := range picks {
			best := Nobody
			for at, p := range prizes {
				if winners[at] == Nobody && slices.Contains(lists, p.Category) && (best == Nobody || p.Cents > prizes[best].Cents) {
					best = at
				}
			}
			if best != Nobody {
				winners[best] = i
			}
		}
	}
	return winners
}

func TestPrizesEqualARecount(t *testing.T) {
	for seed := range uint64(3000) {
		prizes, field := randomEvent(rand.New(rand.NewPCG(14, seed)))
		for _, rule := range []Rule{Highest, AddUp, Share} {
			out, want := Give(prizes, field, rule), recount(prizes, field, rule)
			if !slices.Equal(winnersOf(out), want) {
				t.Fatalf("seed %d, %s: winners %v, want %v", seed, rule, winnersOf(out), want)
			}
			won := make([]int64, len(field))
			for at, winner := range want {
				if winner != Nobody {
					won[winner] += prizes[at].Cents
				}
			}
			if rule == Share {
				checkShares(t, seed, field, won, out.Paid)
			} else if !slices.Equal(out.Paid, won) {
				t.Fatalf("seed %d, %s: paid %v, want %v", seed, rule, out.Paid, won)
			}
		}
	}
}

// checkShares wants each score to keep every cent that it won, nobody to get less than an equal
// without a category, and equals of one category to differ by a cent at most.
func checkShares(t *testing.T, seed uint64, field []Finisher, won, paid []int64) {
	balance := map[float64]int64{}
	for i, f := range field {
		balance[f.Score] += won[i] - paid[i]
		for j, other := range field {
			if other.Score == f.Score && cmp.Or(other.Category, f.Category) == f.Category && paid[j] > paid[i]+1 {
				t.Fatalf("seed %d: %d gets less than %d in %v", seed, i, j, paid)
			}
		}
	}
	for score, cents := range balance {
		if cents != 0 {
			t.Fatalf("seed %d: those on %v are paid %v of %v", seed, score, paid, won)
		}
	}
}

package rating_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/damiera/damiera/tournament/rating"
)

// Glickman's own example. His paper prints 1464.06 because it rounds each step.
func ExampleRating_Update() {
	after := rating.Rating{Value: 1500, Deviation: 200, Volatility: 0.06}.Update(
		rating.Result{Opponent: rating.Rating{Value: 1400, Deviation: 30}, Score: 1},
		rating.Result{Opponent: rating.Rating{Value: 1550, Deviation: 100}, Score: 0},
		rating.Result{Opponent: rating.Rating{Value: 1700, Deviation: 300}, Score: 0},
	)
	fmt.Printf("%.2f %.2f %.2f\n", after.Value, after.Deviation, after.Volatility)
	// Output: 1464.05 151.52 0.06
}

func TestRatingsFindTheTrueGapAndSettle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	strong, weak := rating.Initial(), rating.Initial()
	for range 400 {
		score := 0.0
		if random.Float64() < 0.76 { // 200 points apart
			score = 1
		}
		strong, weak = strong.Update(rating.Result{Opponent: weak, Score: score}),
			weak.Update(rating.Result{Opponent: strong, Score: 1 - score})
	}
	if gap := strong.Value - weak.Value; math.Abs(gap-200) > 120 || strong.Provisional() {
		t.Errorf("gap %.0f, deviation %.0f", gap, strong.Deviation)
	}
	if idle := strong.Idle(1e6); idle.Deviation != 350 || idle.Value != strong.Value {
		t.Errorf("after a long absence: %+v", idle)
	}
}

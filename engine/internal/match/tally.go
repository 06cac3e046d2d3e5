package match

import (
	"fmt"
	"math"
	"time"
)

// Tally is the state of a match, from the first player's side.
type Tally struct {
	// points holds the half-points of each game.
	points []int
	Usage  [2]Usage
}

// Score returns the share of the points over the finished pairs of games, and
// the half-width of its 95% confidence interval. The two games of an opening
// are not independent, so the pair is the unit.
func (t *Tally) Score() (share, margin float64) {
	pairs := float64(len(t.points) / 2)
	var sum, squares float64
	for i := 1; i < len(t.points); i += 2 {
		pair := float64(t.points[i-1]+t.points[i]) / 4
		sum, squares = sum+pair, squares+pair*pair
	}
	if pairs < 2 {
		return sum, 1
	}
	share = sum / pairs
	return share, 1.96 * math.Sqrt(max(squares/pairs-share*share, 0)/(pairs-1))
}

func (t *Tally) String() string {
	var games [3]int
	for _, points := range t.points {
		games[points]++
	}
	share, margin := t.Score()
	return fmt.Sprintf("+%d =%d -%d, %.1f%% ± %.1f, %.1f ms against %.1f ms a move",
		games[2], games[1], games[0], 100*share, 100*margin, t.Usage[0].milliseconds(), t.Usage[1].milliseconds())
}

// Usage is the CPU time that a player has taken.
type Usage struct {
	Moves int
	Spent time.Duration
}

func (u *Usage) add(spent time.Duration) { u.Moves, u.Spent = u.Moves+1, u.Spent+spent }

func (u Usage) milliseconds() float64 { return 1000 * u.Spent.Seconds() / float64(max(u.Moves, 1)) }

// allowance steers the average towards a target. Programs read a time limit
// differently, some as a mean and some as a ceiling, so the same request would
// not be the same time.
func (u Usage) allowance(target time.Duration) time.Duration {
	const movesToCatchUp = 50
	owed := target*time.Duration(u.Moves) - u.Spent
	return min(max(target+owed/movesToCatchUp, target/4), 3*target)
}

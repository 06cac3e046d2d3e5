package rating

import (
	"math"
	"testing"
	"time"
)

func TestAPoolRatesAPeriodAsGlickmansExampleDoes(t *testing.T) {
	const week = 7 * 24 * time.Hour
	start := time.Date(2027, 1, 7, 21, 0, 0, 0, time.UTC)
	after := func(rest time.Duration) Record {
		rated := func(value, deviation float64) Record {
			return Record{Rating: Rating{value, deviation, 0.06}, PlayedAt: start}
		}
		pool := Pool{"me": rated(1500, 200), "a": rated(1400, 30), "b": rated(1550, 100), "c": rated(1700, 300)}
		pool.Rate(start.Add(rest), week, []Meeting{
			{First: "me", Second: "a", FirstWins: 1}, {First: "b", Second: "me", FirstWins: 1}, {First: "me", Second: "c", SecondWins: 1},
		})
		return pool["me"]
	}
	me := after(week - time.Second)
	if math.Abs(me.Value-1464.06) > 0.02 || math.Abs(me.Deviation-151.52) > 0.02 || me.Wins != 1 || me.Losses != 2 {
		t.Errorf("got %+v", me)
	}
	if rested := after(50 * week); rested.Deviation <= me.Deviation {
		t.Errorf("a year's rest left the deviation at %v", rested.Deviation)
	}
}

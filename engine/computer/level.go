package computer

import (
	"time"

	"github.com/damiera/damiera/engine/internal/search"
)

// Level is a playing strength, from Weakest to Strongest.
type Level int

// The ends of the range of levels.
const (
	Weakest   Level = 1
	Strongest Level = 8
)

// Valid reports whether there is such a level.
func (l Level) Valid() bool { return l >= Weakest && l <= Strongest }

// handicaps make the levels. Every one plays the best move that it can see; the
// weak ones see less far and judge positions less well. Variety, far below the
// worth of a man, only chooses among moves that look alike.
var handicaps = [...]search.Limits{
	1: {Depth: 1, Plain: true, Hasty: true, Naivety: 16, Variety: 40},
	2: {Depth: 1, Plain: true, Naivety: 16, Variety: 40},
	3: {Depth: 3, Plain: true, Naivety: 16, Variety: 40},
	4: {Depth: 3, Plain: true, Naivety: 13, Variety: 40},
	5: {Depth: 3, Plain: true, Variety: 24},
	6: {Depth: 5, Plain: true, Variety: 16},
	7: {Nodes: 8000, Variety: 8},
	8: {},
}

// MoveTime shares out a clock: it returns how long to think with this much time
// left and this increment, keeping a reserve for delays outside the search.
func MoveTime(remaining, increment time.Duration) time.Duration {
	const movesToPlan, reserve = 25, 500 * time.Millisecond
	usable := remaining - reserve
	return max(min(usable/movesToPlan+increment*3/4, usable/3), time.Millisecond)
}

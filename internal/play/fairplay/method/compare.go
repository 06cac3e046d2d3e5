package method

import (
	"math"
	"slices"
)

// What it takes to be compared, to make a norm, and to stand out from it.
const (
	MinGames   = 3
	MinChoices = 30
	MinPeers   = 20
	// A figure stands out if at most RarePercent of the peers have one as low.
	RarePercent = 5
	// BandWidth is how many rating points share a norm.
	BandWidth = 200
)

// BandOf returns the lowest rating that shares a norm with this one.
func BandOf(rating int) int { return max(rating, 0) / BandWidth * BandWidth }

// Total is one player's samples together, in which every move weighs the same.
type Total struct {
	Games, Choices, TimedGames int

	timed           int
	loss, variation float64
}

// Add counts a game, unless it held no choice.
func (t *Total) Add(s Sample) {
	if s.Choices == 0 {
		return
	}
	t.Games, t.Choices, t.loss = t.Games+1, t.Choices+s.Choices, t.loss+s.Loss*float64(s.Choices)
	if s.Timed > 0 {
		t.TimedGames, t.timed, t.variation = t.TimedGames+1, t.timed+s.Timed, t.variation+s.Variation*float64(s.Timed)
	}
}

func (t Total) meanLoss() float64      { return t.loss / float64(max(t.Choices, 1)) }
func (t Total) meanVariation() float64 { return t.variation / float64(max(t.timed, 1)) }
func (t Total) enough() bool           { return t.Games >= MinGames && t.Choices >= MinChoices }

// Figure is one of a player's numbers, beside those of the others at that rating.
type Figure struct {
	Value float64  `json:"value"`
	Peers int      `json:"peers" doc:"The other players who have enough games to be compared."`
	Norm  *float64 `json:"norm" doc:"Their median; null if they are fewer than 20."`
	AsLow int      `json:"as_low" doc:"How many of them have a figure as low, or lower."`
}

func (f Figure) rare() bool { return 100*f.AsLow <= RarePercent*f.Peers }

// Rounded is a figure as it is shown.
func Rounded(value float64) float64 { return math.Round(10*value) / 10 }

func figureOf(value float64, peers []float64) Figure {
	f := Figure{Value: Rounded(value), Peers: len(peers)}
	for _, other := range peers {
		if other <= value {
			f.AsLow++
		}
	}
	if n := len(peers); n >= MinPeers {
		slices.Sort(peers)
		f.Norm = new(Rounded((peers[(n-1)/2] + peers[n/2]) / 2))
	}
	return f
}

// The findings.
const (
	NoNorm      = "no_norm"
	TooFewGames = "too_few_games"
	NoTimes     = "no_times"
	Unflagged   = "unflagged"
	Flagged     = "flagged"
)

// Comparison is a player's figures, and what follows from them.
type Comparison struct {
	Choices   int     `json:"choices" doc:"The moves that were a real choice."`
	Loss      Figure  `json:"loss" doc:"The expected result given away by such a move, on average, in hundredths of a win."`
	Variation *Figure `json:"variation,omitempty" doc:"The standard deviation of their times, as a percentage of the mean; absent if too few are known."`
	Finding   string  `json:"finding" enum:"no_norm,too_few_games,no_times,unflagged,flagged" doc:"Flagged takes both figures, and proves nothing."`
}

// Compare sets a player beside others. Low loss flags nobody unless the times are even too.
func Compare(player Total, others []Total) Comparison {
	var losses, variations []float64
	for _, other := range others {
		if other.enough() {
			losses = append(losses, other.meanLoss())
			if other.TimedGames >= MinGames {
				variations = append(variations, other.meanVariation())
			}
		}
	}
	c := Comparison{Choices: player.Choices, Loss: figureOf(player.meanLoss(), losses), Finding: Unflagged}
	if player.TimedGames > 0 {
		c.Variation = new(figureOf(player.meanVariation(), variations))
	}
	switch {
	case c.Loss.Norm == nil:
		c.Finding = NoNorm
	case !player.enough():
		c.Finding = TooFewGames
	case player.TimedGames < MinGames:
		c.Finding = NoTimes
	case c.Variation.Norm == nil:
		c.Finding = NoNorm
	case c.Loss.rare() && c.Variation.rare():
		c.Finding = Flagged
	}
	return c
}

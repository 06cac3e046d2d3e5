// Package method is the arithmetic of the fair-play report, which docs/fair-play.md describes. It has no database or clock.
package method

import (
	"context"
	"math"
	"slices"

	"github.com/damiera/damiera/engine"
	brain "github.com/damiera/damiera/engine/computer"
)

// BookPlies are the first of a game, which are known by heart and not measured.
const BookPlies = 8

const (
	nodesPerPosition = 20_000
	// The last plies of a very long game say nothing new.
	lastPly = 200
	// A side that can expect less than lostBelow has lost, and neither side's moves matter much.
	lostBelow = 0.1
	// With under scrambleMS on the clock, everybody moves at an even pace.
	scrambleMS    = 10_000
	minTimedMoves = 5
)

// Sample is how one side played one game.
type Sample struct {
	// Choices counts the moves that were a real choice.
	Choices int
	// Loss is the mean of the expected result that they gave away, in hundredths of a win.
	Loss float64
	// Timed counts those whose time is known, and is 0 if they are too few.
	Timed int
	// Variation is the standard deviation of their times, as a percentage of the mean.
	Variation float64
}

// Clock holds the mover's time after each ply, in milliseconds. It is empty unless the game was played in one sitting.
type Clock struct {
	Readings    []int64
	IncrementMS int64
}

// thought returns the time that a ply took, if that tells anything. An arbiter's gift of time can make it negative.
func (c Clock) thought(ply int) (ms float64, telling bool) {
	if ply < 2 || ply >= len(c.Readings) {
		return 0, false
	}
	before := c.Readings[ply-2]
	spent := before + c.IncrementMS - c.Readings[ply]
	return float64(spent), spent >= 0 && before >= scrambleMS
}

// Measure has the computer review a game, and returns a sample for each colour.
func Measure(ctx context.Context, player *brain.Player, options brain.Options, game *engine.Game, clock Clock) (samples [2]Sample, err error) {
	moves := game.Moves()[:min(game.Ply(), lastPly)]
	if len(moves) <= BookPlies {
		return samples, nil
	}
	reviewed, positions := engine.NewGame(game.Start(), game.DrawRules()), make([]engine.Position, len(moves))
	for ply, move := range moves {
		positions[ply] = reviewed.Position()
		if err := reviewed.Play(move); err != nil {
			return samples, err
		}
	}
	// Without the tables, every server measures alike.
	options.Nodes, options.Endgames = nodesPerPosition, nil
	verdicts, err := player.Review(ctx, reviewed, options)
	if err != nil {
		return samples, err
	}
	var losses, times [2][]float64
	for ply := BookPlies; ply < len(moves); ply++ {
		position, side := positions[ply], positions[ply].Turn()
		best := verdicts[ply].Score.Expected(side)
		if !hasChoice(position) || best < lostBelow || best > 1-lostBelow {
			continue
		}
		loss := max(best-verdicts[ply+1].Score.Expected(side), 0)
		if position.Play(verdicts[ply].Line[0]) == position.Play(moves[ply]) {
			loss = 0 // The difference is only that of two searches.
		}
		losses[side] = append(losses[side], 100*loss)
		if ms, telling := clock.thought(ply); telling {
			times[side] = append(times[side], ms)
		}
	}
	return [2]Sample{sampleOf(losses[0], times[0]), sampleOf(losses[1], times[1])}, nil
}

// hasChoice takes two paths to one position for the same move.
func hasChoice(position engine.Position) bool {
	moves := position.LegalMoves()
	first := position.Play(moves[0])
	return slices.ContainsFunc(moves[1:], func(m engine.Move) bool { return position.Play(m) != first })
}

func sampleOf(losses, times []float64) Sample {
	sample, usual := Sample{Choices: len(losses), Loss: mean(losses)}, mean(times)
	if len(times) < minTimedMoves || usual == 0 {
		return sample
	}
	var squares float64
	for _, ms := range times {
		squares += (ms - usual) * (ms - usual)
	}
	sample.Timed, sample.Variation = len(times), 100*math.Sqrt(squares/float64(len(times)-1))/usual
	return sample
}

func mean(values []float64) (sum float64) {
	for _, value := range values {
		sum += value
	}
	return sum / float64(max(len(values), 1))
}

package network

import (
	"math/bits"

	"github.com/damiera/damiera/engine/internal/bitboard"
)

// Evaluator scores positions. It keeps the hidden sums of the last position it
// saw for each side to move, and pays only for the pieces that differ.
type Evaluator struct {
	sums    [2][Hidden]int16
	last    [2][2]uint64
	weights *Weights
}

// NewEvaluator returns an evaluator for use by one goroutine.
func NewEvaluator(w *Weights) *Evaluator {
	return &Evaluator{sums: [2][Hidden]int16{w.HiddenBias, w.HiddenBias}, weights: w}
}

// change lists the inputs that went on and off, as Features does.
type change struct {
	menOn, menOff, kingsOn, kingsOff uint64
	// turn is XORed with the number of an input: 31 turns the board round.
	turn uint64
}

// Correction returns what the network adds to the Material.
func (e *Evaluator) Correction(b bitboard.Board) int {
	side := b.Mode & bitboard.BlackToMove
	men, kings := Features(b)
	last := &e.last[side]
	c := change{men &^ last[0], last[0] &^ men, kings &^ last[1], last[1] &^ kings, 31 * uint64(side)}
	last[0], last[1] = men, kings
	w, phase := e.weights, Phase(b)
	var sum int32
	if vectorised {
		sum = forwardVector(&e.sums[side], &w.Input, &w.Output[phase], &c)
	} else {
		sum = forward(&e.sums[side], &w.Input, &w.Output[phase], &c)
	}
	return int(int64(sum)*Logit/(HiddenOne*HiddenOne*OutputOne)) + int(w.OutputBias[phase])
}

// forward applies a change to the hidden sums and returns the output.
func forward(sums *[Hidden]int16, input *[Inputs][Hidden]int16, output *[Hidden]int16, c *change) int32 {
	apply := func(set, first uint64, sign int16) {
		for ; set != 0; set &= set - 1 {
			for i, weight := range &input[first+uint64(bits.TrailingZeros64(set))^c.turn] {
				sums[i] += sign * weight
			}
		}
	}
	apply(c.menOn, 0, 1)
	apply(c.menOff, 0, -1)
	apply(c.kingsOn, 64, 1)
	apply(c.kingsOff, 64, -1)
	var total int32
	for i, sum := range sums {
		unit := int32(min(max(sum, 0), HiddenOne))
		total += unit * unit * int32(output[i])
	}
	return total
}

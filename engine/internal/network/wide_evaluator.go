package network

import "github.com/damiera/damiera/engine/internal/bitboard"

// WideEvaluator is the Evaluator of the 10×10 board.
type WideEvaluator struct {
	sums    [2][Hidden]int16
	last    [2][4]uint64
	digits  Digits
	weights *Wide
}

// NewWideEvaluator returns an evaluator for use by one goroutine.
func NewWideEvaluator(w *Wide) *WideEvaluator {
	return &WideEvaluator{sums: [2][Hidden]int16{w.Men.HiddenBias, w.Men.HiddenBias}, digits: NewDigits(), weights: w}
}

// Correction returns what the weights add to the WideMaterial.
func (e *WideEvaluator) Correction(b bitboard.Board) int {
	if Dead(b) {
		return -WideMaterial(b) * 63 / 64
	}
	var view View
	var shapes [2][Windows]uint16
	view.Look(b)
	view.Shapes(&e.digits, &shapes)
	w := e.weights
	var opening, ending int
	for i := range Windows {
		mine, theirs := &w.Pattern[shapes[0][i]], &w.Pattern[shapes[1][i]]
		opening += int(mine[0]) - int(theirs[0])
		ending += int(mine[1]) - int(theirs[1])
	}

	side, phase := b.Mode&bitboard.BlackToMove, WidePhase(b)
	now, last := &view.Planes, &e.last[side]
	// Each pair of planes takes the place of the smaller board's men and kings.
	if now[2] != last[2] || now[3] != last[3] {
		e.apply(side, &w.Kings, phase, &change{now[2] &^ last[2], last[2] &^ now[2], now[3] &^ last[3], last[3] &^ now[3], 0})
	}
	sum := e.apply(side, &w.Men.Input, phase, &change{now[0] &^ last[0], last[0] &^ now[0], now[1] &^ last[1], last[1] &^ now[1], 0})
	last[0], last[1], last[2], last[3] = now[0], now[1], now[2], now[3]

	openingShare, endingShare := Blend(b)
	return int(int64(sum)*Logit/(HiddenOne*HiddenOne*OutputOne)) + int(w.Men.OutputBias[phase]) + int(w.Balance[BalanceOf(b)]) +
		(opening*openingShare+ending*endingShare)/(FullBlend*PatternOne)
}

func (e *WideEvaluator) apply(side bitboard.Mode, input *[Inputs][Hidden]int16, phase int, c *change) int32 {
	if vectorised {
		return forwardVector(&e.sums[side], input, &e.weights.Men.Output[phase], c)
	}
	return forward(&e.sums[side], input, &e.weights.Men.Output[phase], c)
}

package train

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/damiera/damiera/engine/internal/bitboard"
	"github.com/damiera/damiera/engine/internal/network"
)

const (
	// tableRate is the tables' learning rate over the network's. They learn by plain
	// gradient descent, which leaves the weight of a rare pattern small.
	tableRate = 12
	// maxWideInputWeight keeps the sum over 40 pieces and the bias within 16 bits.
	maxWideInputWeight = 3
)

// wideModel is the evaluation of the 10×10 board in floating point.
type wideModel struct {
	*model
	pattern [network.Windows * network.Patterns][2]float32
	balance [network.Balances]float32
	digits  network.Digits
}

func newWideModel(random *rand.Rand) *wideModel {
	return &wideModel{model: newLayers(network.WideInputs, maxWideInputWeight, 0.07, random), digits: network.NewDigits()}
}

func (m *wideModel) learn(s sample, rate float32) float64 {
	b := s.board()
	var view network.View
	var shapes [2][network.Windows]uint16
	view.Look(b)
	view.Shapes(&m.digits, &shapes)
	opening, ending := network.Blend(b)
	early, late := float32(opening)/network.FullBlend, float32(ending)/network.FullBlend
	balance := &m.balance[network.BalanceOf(b)]
	known := *balance
	for i := range network.Windows {
		mine, theirs := &m.pattern[shapes[0][i]], &m.pattern[shapes[1][i]]
		known += float32(early*(mine[0]-theirs[0])) + float32(late*(mine[1]-theirs[1]))
	}

	var room [48]int
	active := append(room[:0], m.hiddenBiasRow())
	for plane, set := range &view.Planes {
		for ; set != 0; set &= set - 1 {
			active = append(active, 64*plane+bits.TrailingZeros64(set))
		}
	}
	miss := m.accumulate(active, network.WidePhase(b), float64(known)+float64(network.WideMaterial(b))/network.Logit, s.target)

	change := float32(miss) * rate * tableRate
	*balance -= change
	early, late = early*change, late*change
	for i := range network.Windows {
		mine, theirs := &m.pattern[shapes[0][i]], &m.pattern[shapes[1][i]]
		mine[0], mine[1] = mine[0]-early, mine[1]-late
		theirs[0], theirs[1] = theirs[0]+early, theirs[1]+late
	}
	return miss
}

func (m *wideModel) trained() network.Trained {
	w := &network.Wide{Men: *m.quantise()}
	for input := range network.Inputs {
		for i, weight := range &m.weights[network.Inputs+input] {
			w.Kings[input][i] = round(weight, network.HiddenOne)
		}
	}
	for i, pair := range &m.pattern {
		w.Pattern[i] = [2]int16{round(pair[0], network.Logit*network.PatternOne), round(pair[1], network.Logit*network.PatternOne)}
	}
	for i, weight := range &m.balance {
		w.Balance[i] = round(weight, network.Logit)
	}
	return w
}

// overwhelming returns the value of a game that has gone round in circles. The
// searches of self-play are too short to hunt a king down, so a lead that is
// enough for that counts as nearly won.
func overwhelming(b bitboard.Board) float64 {
	lead := bits.OnesCount64(b.Own) - bits.OnesCount64(b.Opp)
	if size := max(lead, -lead); size >= 3 {
		return math.Copysign(min(0.4*float64(size-2), 0.95), float64(lead))
	}
	return 0
}

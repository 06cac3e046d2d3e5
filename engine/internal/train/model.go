package train

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/damiera/damiera/engine/internal/network"
)

type row = [network.Hidden]float32

// The parameters are rows: one for each input, then the hidden bias, the output
// weights of each phase, and the output biases.
const (
	hiddenBiasRow = network.Inputs
	outputRow     = hiddenBiasRow + 1
	outputBiasRow = outputRow + network.Phases
	rowCount      = outputBiasRow + 1

	batchSize   = 2048
	weightDecay = 0.02
	// maxInputWeight keeps the sum over 24 pieces and the bias within 16 bits.
	maxInputWeight  = 4
	maxOutputWeight = float32(network.MaxOutputWeight) / network.OutputOne
)

// model is the network in floating point, with the state of AdamW.
type model struct {
	weights, gradient, mean, variance [rowCount]row
	steps                             int
}

func newModel(random *rand.Rand) *model {
	m := new(model)
	for i := range network.Hidden {
		for input := range network.Inputs {
			m.weights[input][i] = float32(random.NormFloat64() * 0.1)
		}
		m.weights[hiddenBiasRow][i] = 0.1
	}
	return m
}

// fit takes steps on random batches while the learning rate falls from rate to
// a twentieth of it, and returns the mean squared error on the way.
func (m *model) fit(samples []sample, steps int, rate float64, random *rand.Rand) float64 {
	var squaredError float64
	batch := make([]sample, batchSize)
	for step := range steps {
		// Gathering first lets the cache misses overlap.
		for i := range batch {
			batch[i] = samples[random.IntN(len(samples))]
		}
		for _, s := range batch {
			miss := m.accumulate(s)
			squaredError += miss * miss
		}
		m.step(float32(rate * (1 - 0.95*float64(step)/float64(steps))))
	}
	return squaredError / float64(steps*batchSize)
}

// accumulate adds the gradient of a sample's cross-entropy, and returns the
// error of the prediction.
func (m *model) accumulate(s sample) float64 {
	b := s.board()
	var room [32]int
	active := append(room[:0], hiddenBiasRow)
	men, kings := network.Features(b)
	for word, set := range [...]uint64{men, kings} {
		for ; set != 0; set &= set - 1 {
			active = append(active, 64*word+bits.TrailingZeros64(set))
		}
	}
	var sums row
	for _, input := range active {
		add(&sums, &m.weights[input])
	}
	phase := network.Phase(b)
	output := &m.weights[outputRow+phase]
	logit := float64(activate(&sums, output)+m.weights[outputBiasRow][phase]) + float64(network.Material(b))/network.Logit
	miss := 1/(1+math.Exp(-logit)) - float64(s.target)

	m.gradient[outputBiasRow][phase] += float32(miss)
	differentiate(&sums, output, &m.gradient[outputRow+phase], float32(miss))
	for _, input := range active {
		add(&m.gradient[input], &sums)
	}
	return miss
}

// step applies and clears the gradient.
func (m *model) step(rate float32) {
	const meanKept, varianceKept = 0.9, 0.995
	m.steps++
	warmth := float32(math.Sqrt(1 - math.Pow(varianceKept, float64(m.steps))))
	for r := range m.weights {
		limit := float32(maxInputWeight)
		if r >= outputRow && r < outputBiasRow {
			limit = maxOutputWeight
		}
		weights, means, variances := &m.weights[r], &m.mean[r], &m.variance[r]
		for i, g := range &m.gradient[r] {
			// The tiny terms keep unused weights clear of slow denormal numbers.
			means[i] = meanKept*means[i] + (1-meanKept)*g + 1e-20
			variances[i] = varianceKept*variances[i] + (1-varianceKept)*g*g + 1e-10
			w := weights[i] - rate*(warmth*means[i]/float32(math.Sqrt(float64(variances[i])))+weightDecay*weights[i])
			if w > limit {
				w = limit
			} else if w < -limit {
				w = -limit
			}
			weights[i] = w
		}
		m.gradient[r] = row{}
	}
}

func (m *model) quantise() *network.Weights {
	round := func(x, one float32) int16 { return int16(math.Round(float64(x * one))) }
	w := new(network.Weights)
	for i := range network.Hidden {
		for input := range network.Inputs {
			w.Input[input][i] = round(m.weights[input][i], network.HiddenOne)
		}
		w.HiddenBias[i] = round(m.weights[hiddenBiasRow][i], network.HiddenOne)
		for phase := range network.Phases {
			w.Output[phase][i] = round(m.weights[outputRow+phase][i], network.OutputOne)
		}
	}
	for phase := range network.Phases {
		w.OutputBias[phase] = round(m.weights[outputBiasRow][phase], network.Logit)
	}
	return w
}

package train

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/damiera/damiera/engine/internal/network"
)

type row = [network.Hidden]float32

const (
	batchSize   = 2048
	weightDecay = 0.02
	// maxInputWeight keeps the sum over 24 pieces and the bias within 16 bits.
	maxInputWeight  = 4
	maxOutputWeight = float32(network.MaxOutputWeight) / network.OutputOne
)

// learner is the evaluation of one board in floating point.
type learner interface {
	// learn takes in a sample and returns the error of its prediction.
	learn(s sample, rate float32) float64
	// step ends a batch.
	step(rate float32)
	trained() network.Trained
}

// model is a network with the state of AdamW. The parameters are rows: one for
// each input, then the hidden bias, the output weights of each phase, and the
// output biases.
type model struct {
	weights, gradient, mean, variance []row
	inputs, steps                     int
	maxInput                          float32
}

func (m *model) hiddenBiasRow() int      { return m.inputs }
func (m *model) outputRow(phase int) int { return m.inputs + 1 + phase }
func (m *model) outputBiasRow() int      { return m.outputRow(network.Phases) }

func newModel(random *rand.Rand) *model {
	return newLayers(network.Inputs, maxInputWeight, 0.1, random)
}

func newLayers(inputs int, maxInput float32, spread float64, random *rand.Rand) *model {
	m := &model{inputs: inputs, maxInput: maxInput}
	rows := m.outputBiasRow() + 1
	m.weights, m.gradient, m.mean, m.variance = make([]row, rows), make([]row, rows), make([]row, rows), make([]row, rows)
	for i := range network.Hidden {
		for input := range inputs {
			m.weights[input][i] = float32(random.NormFloat64() * spread)
		}
		m.weights[m.hiddenBiasRow()][i] = 0.1
	}
	return m
}

// fit takes steps on random batches while the learning rate falls from rate to
// a twentieth of it, and returns the mean squared error on the way.
func fit(m learner, samples []sample, steps int, rate float64, random *rand.Rand) float64 {
	var squaredError float64
	batch := make([]sample, batchSize)
	for step := range steps {
		// Gathering first lets the cache misses overlap.
		for i := range batch {
			batch[i] = samples[random.IntN(len(samples))]
		}
		now := float32(rate * (1 - 0.95*float64(step)/float64(steps)))
		for _, s := range batch {
			miss := m.learn(s, now)
			squaredError += miss * miss
		}
		m.step(now)
	}
	return squaredError / float64(steps*batchSize)
}

func (m *model) learn(s sample, _ float32) float64 {
	b := s.board()
	var room [32]int
	active := append(room[:0], m.hiddenBiasRow())
	men, kings := network.Features(b)
	for word, set := range [...]uint64{men, kings} {
		for ; set != 0; set &= set - 1 {
			active = append(active, 64*word+bits.TrailingZeros64(set))
		}
	}
	return m.accumulate(active, network.Phase(b), float64(network.Material(b))/network.Logit, s.target)
}

// accumulate adds the gradient of a sample's cross-entropy, given the rest of
// its logit, and returns the error of the prediction.
func (m *model) accumulate(active []int, phase int, known float64, target float32) float64 {
	var sums row
	for _, input := range active {
		add(&sums, &m.weights[input])
	}
	output := &m.weights[m.outputRow(phase)]
	logit := float64(activate(&sums, output)+m.weights[m.outputBiasRow()][phase]) + known
	miss := 1/(1+math.Exp(-logit)) - float64(target)

	m.gradient[m.outputBiasRow()][phase] += float32(miss)
	differentiate(&sums, output, &m.gradient[m.outputRow(phase)], float32(miss))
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
		limit := m.maxInput
		if r >= m.outputRow(0) && r < m.outputBiasRow() {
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

func round(x, one float32) int16 { return int16(math.Round(float64(x * one))) }

func (m *model) trained() network.Trained { return m.quantise() }

func (m *model) quantise() *network.Weights {
	w := new(network.Weights)
	for i := range network.Hidden {
		for input := range network.Inputs {
			w.Input[input][i] = round(m.weights[input][i], network.HiddenOne)
		}
		w.HiddenBias[i] = round(m.weights[m.hiddenBiasRow()][i], network.HiddenOne)
		for phase := range network.Phases {
			w.Output[phase][i] = round(m.weights[m.outputRow(phase)][i], network.OutputOne)
		}
	}
	for phase := range network.Phases {
		w.OutputBias[phase] = round(m.weights[m.outputBiasRow()][phase], network.Logit)
	}
	return w
}

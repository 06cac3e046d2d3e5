package network

import (
	"math/rand/v2"
	"testing"

	"github.com/damiera/damiera/engine/internal/bitboard"
)

func randomWeights(random *rand.Rand) *Weights {
	w := new(Weights)
	for i := range Hidden {
		for input := range Inputs {
			w.Input[input][i] = int16(random.IntN(201) - 100)
		}
		for phase := range Phases {
			w.Output[phase][i] = int16(random.IntN(2*MaxOutputWeight+1) - MaxOutputWeight)
		}
		w.HiddenBias[i] = int16(random.IntN(100))
	}
	return w
}

// One evaluator follows random games, incrementally and with whatever vector
// code the machine has. The reference starts afresh, in plain Go, from the
// turned board.
func TestIncrementalEvaluationEqualsTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	w := randomWeights(random)
	evaluator := NewEvaluator(w)
	for game := range 20 {
		b := bitboard.Start(game%2 == 0)
		for range 150 {
			men, kings := Features(b.AsWhite())
			sums := w.HiddenBias
			sum := forward(&sums, &w.Input, &w.Output[Phase(b)], &change{menOn: men, kingsOn: kings})
			if got, want := evaluator.Correction(b), int(int64(sum)*Logit/(HiddenOne*HiddenOne*OutputOne)); got != want {
				t.Fatalf("%+v: correction = %d, want %d", b, got, want)
			}
			moves := b.AppendMoves(nil)
			if len(moves) == 0 {
				break
			}
			b = b.Play(moves[random.IntN(len(moves))])
		}
	}
}

func TestWeightsRoundTrip(t *testing.T) {
	w := randomWeights(rand.New(rand.NewPCG(2, 2)))
	data := w.Encode()
	if again, err := Decode(data); err != nil || *again != *w {
		t.Errorf("decoding changed the weights: %v", err)
	}
	if _, err := Decode(data[1:]); err == nil {
		t.Error("short weights were accepted")
	}
}

package train

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/damiera/damiera/engine/internal/bitboard"
	"github.com/damiera/damiera/engine/internal/board10"
	"github.com/damiera/damiera/engine/internal/endgame"
	"github.com/damiera/damiera/engine/internal/network"
)

func TestVectorKernelsGiveTheSameBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var rows [4]row
	for r := range rows {
		for i := range rows[r] {
			rows[r][i] = float32(random.NormFloat64())
		}
	}
	plain := rows
	add(&rows[0], &rows[1])
	addPlain(&plain[0], &plain[1])
	got, want := activate(&rows[0], &rows[2]), activatePlain(&plain[0], &plain[2])
	differentiate(&rows[0], &rows[2], &rows[3], 0.3)
	differentiatePlain(&plain[0], &plain[2], &plain[3], 0.3)
	if got != want || rows != plain {
		t.Fatalf("output %v, want %v; rows equal: %v", got, want, rows == plain)
	}
}

func TestTheIntegerNetworkPredictsWhatWasFitted(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	start := bitboard.Start(false)
	var samples []sample
	for i, m := range start.AppendMoves(nil) {
		samples = append(samples, newSample(start.Play(m), 0.2+0.1*float64(i)))
	}
	m := newModel(random)
	fit(m, samples, 60, 0.01, random)
	evaluator := network.NewEvaluator(m.quantise())
	for _, s := range samples {
		if got := (valueOf(evaluator.Correction(s.board())) + 1) / 2; math.Abs(got-float64(s.target)) > 0.03 {
			t.Errorf("predicts %.3f, want %.3f", got, s.target)
		}
	}
}

func TestTheSeedDecidesTheWeights(t *testing.T) {
	tables, err := endgame.Build(false, t.Context().Err)
	if err != nil {
		t.Fatal(err)
	}
	weights := func(seed uint64) (last network.Weights) {
		err := Run(tables, Options{Seed: seed, Rounds: 2, Positions: 3000}, func(r Round) error {
			last = *r.Weights.(*network.Weights)
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		return last
	}
	first := weights(1)
	if weights(1) != first || weights(2) == first {
		t.Fatal("the same seed must give the same weights, and another seed others")
	}
}

func TestTheWideEvaluationPredictsWhatWasFitted(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	start := board10.Start()
	start.Kings = 1<<board10.Bit(50) | 1<<board10.Bit(2)
	var samples []sample
	for i, m := range start.AppendMoves(nil) {
		samples = append(samples, newSample(bitboard.Board(start.Play(m)), 0.1+0.1*float64(i)))
	}
	m := newWideModel(random)
	fit(m, samples, 60, 0.005, random)
	evaluator := network.NewWideEvaluator(m.trained().(*network.Wide))
	for _, s := range samples {
		if got := (valueOf(evaluator.Correction(s.board())) + 1) / 2; math.Abs(got-float64(s.target)) > 0.03 {
			t.Errorf("predicts %.3f, want %.3f", got, s.target)
		}
	}
}

// Package train learns a variant's evaluation from nothing but the rules and
// the endgame tables, by rounds of self-play and fitting. It uses one thread,
// counts nodes rather than time and draws from one seeded generator, so the same
// options give the same weights.
package train

import (
	"math/rand/v2"

	"github.com/damiera/damiera/engine/internal/bitboard"
	"github.com/damiera/damiera/engine/internal/board10"
	"github.com/damiera/damiera/engine/internal/endgame"
	"github.com/damiera/damiera/engine/internal/network"
	"github.com/damiera/damiera/engine/internal/search"
)

// Options describes a run. A shorter run is the beginning of a longer one.
type Options struct {
	Seed   uint64
	Rounds int
	// Positions is the number that a round adds, once the first few are over.
	Positions int
}

// Round reports the state after a round.
type Round struct {
	Number, Games, Positions, Nodes int
	// Error is the mean squared error of the expected result while fitting.
	Error   float64
	Weights network.Trained
}

const (
	// The first rounds are small, and their searches shallow, because the
	// network is then changing fast.
	smallRounds   = 6
	firstNodes    = 150
	nodesPerRound = 10
	// visits is how many positions are fitted for each one played.
	visits = 12
)

// Run trains the 32-square variant that the tables are of, calling report after
// each round and stopping at its first error.
func Run(tables *endgame.Tables, options Options, report func(Round) error) error {
	random := rand.New(rand.NewPCG(options.Seed, 0))
	return run(newModel(random), selfPlay{start: bitboard.Start(tables.English()), tables: tables, random: random}, options, report)
}

// RunWide is Run for international draughts.
func RunWide(options Options, report func(Round) error) error {
	random := rand.New(rand.NewPCG(options.Seed, 0))
	return run(newWideModel(random), selfPlay{start: bitboard.Board(board10.Start()), random: random}, options, report)
}

func run(m learner, player selfPlay, options Options, report func(Round) error) error {
	round := Round{Weights: m.trained()}
	player.searcher = search.New(round.Weights, 128)
	var samples []sample
	for round.Number = 1; round.Number <= options.Rounds; round.Number++ {
		round.Nodes = firstNodes + nodesPerRound*round.Number
		player.nodes = round.Nodes
		player.searcher.Reset(round.Weights)
		wanted := options.Positions * min(round.Number, smallRounds) / smallRounds
		before := len(samples)
		for len(samples) < before+wanted {
			samples = player.appendGame(samples)
			round.Games++
		}
		round.Positions += len(samples) - before
		// The older half of all that was played is too weak to learn from.
		samples = samples[len(samples)-max(round.Positions/2, len(samples)-before):]
		rate := 0.02 / float64(3+round.Number)
		round.Error = fit(m, samples, max(visits*wanted/batchSize, 1), max(rate, 0.001), player.random)
		round.Weights = m.trained()
		if err := report(round); err != nil {
			return err
		}
	}
	return nil
}

// Command fairplay makes the measurements of docs/fair-play.md. Without arguments it tries the report on
// simulated players, and the same seed gives the same table. Given PDN files, it measures their games instead.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/damiera/damiera/engine"
	brain "github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/internal/play/fairplay/method"
)

const (
	rounds       = 6
	maxPlies     = 100
	clockMS      = 3_600_000
	usualThinkMS = 5000
	engineNodes  = 20_000
)

// A kind of player takes a share of their moves from the engine, and the rest from one of the computer's levels.
type kind struct {
	name     string
	count    int
	assisted float64
	even     bool
}

// The first kind makes the norm.
var kinds = []kind{
	{name: "Ordinary", count: 40},
	{name: "Ordinary moves, even times", count: 20, even: true},
	{name: "Engine's moves, uneven times", count: 20, assisted: 1},
	{name: "Engine's moves half the time, even times", count: 20, assisted: 0.5, even: true},
	{name: "Engine's moves, even times", count: 20, assisted: 1, even: true},
}

type player struct {
	kind
	level brain.Level
	// spread is the standard deviation of the logarithm of their times.
	spread float64
	total  method.Total
}

type simulation struct {
	random       *rand.Rand
	mover, judge brain.Player
}

func main() {
	seed := flag.Uint64("seed", 1, "of all that is random")
	flag.Parse()
	if flag.NArg() > 0 {
		for _, path := range flag.Args() {
			if err := measureRecords(path); err != nil {
				log.Fatal(err)
			}
		}
		return
	}
	s := &simulation{random: rand.New(rand.NewPCG(*seed, 0))}
	field := s.field()
	for range rounds {
		order := s.random.Perm(len(field))
		for pair := range slices.Chunk(order, 2) {
			if err := s.play([2]*player{field[pair[0]], field[pair[1]]}); err != nil {
				log.Fatal(err)
			}
		}
	}
	fmt.Println("| Simulated players | Number | Compared | Mean loss | Variation of times | Flagged |\n| --- | --- | --- | --- | --- | --- |")
	for _, k := range kinds {
		printRow(k, field)
	}
}

func (s *simulation) field() (field []*player) {
	for _, k := range kinds {
		for i := range k.count {
			p := &player{kind: k, level: brain.Level(4 + i%3), spread: 0.6 + 0.6*s.random.Float64()}
			if k.even {
				p.spread = 0.2 + 0.2*s.random.Float64()
			}
			field = append(field, p)
		}
	}
	return field
}

func (s *simulation) play(sides [2]*player) error {
	ctx, game := context.Background(), engine.NewGame(engine.Italian.Start(), engine.Italian.DefaultDrawRules())
	left, clock := [2]int64{clockMS, clockMS}, method.Clock{}
	for !game.Outcome().Over() && game.Ply() < maxPlies {
		turn := game.Position().Turn()
		p, level := sides[turn], sides[turn].level
		if s.random.Float64() < p.assisted {
			level = brain.Strongest
		}
		thought, err := s.mover.Choose(ctx, game, level, brain.Options{Nodes: engineNodes, Seed: s.random.Uint64()})
		if err != nil {
			return err
		}
		if err := game.Play(thought.Line[0]); err != nil {
			return err
		}
		left[turn] -= int64(usualThinkMS * math.Exp(p.spread*s.random.NormFloat64()))
		clock.Readings = append(clock.Readings, left[turn])
	}
	samples, err := method.Measure(ctx, &s.judge, brain.Options{}, game, clock)
	for colour, p := range sides {
		p.total.Add(samples[colour])
	}
	return err
}

func printRow(k kind, field []*player) {
	var compared, flagged int
	var loss, variation float64
	for _, p := range field {
		if p.kind != k {
			continue
		}
		var peers []method.Total
		for _, other := range field[:kinds[0].count] {
			if other != p {
				peers = append(peers, other.total)
			}
		}
		c := method.Compare(p.total, peers)
		if c.Finding == method.Flagged {
			flagged++
		} else if c.Finding != method.Unflagged {
			continue
		}
		compared, loss, variation = compared+1, loss+c.Loss.Value, variation+c.Variation.Value
	}
	fmt.Printf("| %s | %d | %d | %.1f | %.0f%% | %d |\n", k.name, k.count, compared, loss/float64(compared), variation/float64(compared), flagged)
}

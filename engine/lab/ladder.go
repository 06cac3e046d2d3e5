package main

import (
	"context"
	"fmt"
	"io"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/engine/internal/match"
)

type ladderCommand struct {
	Variant engine.Variant `required:"" help:"italian, english or international."`
	Pairs   int            `default:"100" help:"Openings for each step, each played twice."`
	From    computer.Level `default:"2" help:"First level to measure."`
	To      computer.Level `default:"8" help:"Last level to measure."`
	Nodes   int            `default:"50000" help:"Nodes a move for the top level, which has no limit of its own."`
	Seed    uint64         `default:"1" help:"Seed of the openings' order and of the levels' choices."`
}

// Run plays every game to its end by the rules. No time is involved, so the
// results are the same on every machine.
func (c *ladderCommand) Run(ctx context.Context, out io.Writer) error {
	options := computer.Options{Nodes: c.Nodes, Seed: c.Seed}
	for level := c.From; level <= c.To; level++ {
		if level == computer.Strongest && computer.HasEndgames(c.Variant) {
			var err error
			if options.Endgames, err = computer.BuildEndgames(ctx, c.Variant, nil); err != nil {
				return err
			}
		}
		players := [2]match.Player{&ownPlayer{level: level, options: options}, &ownPlayer{level: level - 1, options: options}}
		m := match.Match{Variant: c.Variant, Players: players, Pairs: c.Pairs, Seed: c.Seed}
		tally, err := m.Run(ctx, func(match.Record, *match.Tally) {})
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "level %d against %d: %s\n", level, level-1, tally)
	}
	return nil
}

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/internal/endgame"
	"github.com/damiera/damiera/engine/internal/train"
)

type trainCommand struct {
	Variant   engine.Variant `required:"" help:"italian, english or international."`
	Rounds    int            `required:"" help:"Rounds of self-play and fitting."`
	Positions int            `default:"300000" help:"Positions that a round adds."`
	Seed      uint64         `default:"1" help:"Seed of every random choice."`
	Out       string         `required:"" help:"File for the weights, rewritten after each round."`
}

func (c *trainCommand) Run(ctx context.Context, out io.Writer) error {
	if c.Rounds < 1 || c.Positions < 100 {
		return errors.New("training needs at least one round of 100 positions")
	}
	options := train.Options{Seed: c.Seed, Rounds: c.Rounds, Positions: c.Positions}
	report := func(r train.Round) error {
		fmt.Fprintf(out, "round %d: %d games, %d positions, %d nodes a move, error %.5f, %.0f s of CPU\n",
			r.Number, r.Games, r.Positions, r.Nodes, r.Error, cpuTime().Seconds())
		return errors.Join(os.WriteFile(c.Out, r.Weights.Encode(), 0o644), ctx.Err())
	}
	if c.Variant == engine.International {
		return train.RunWide(options, report)
	}
	tables, err := endgame.Build(c.Variant == engine.English, ctx.Err)
	if err != nil {
		return err
	}
	return train.Run(tables, options, report)
}

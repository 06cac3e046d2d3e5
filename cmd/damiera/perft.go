package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/damiera/damiera/engine"
)

const (
	maxPerftDepth = 64
	// uninterruptedPerft is a depth that is counted in well under a second.
	uninterruptedPerft = 7
)

type perftCommand struct {
	variantFlag
	Depth int    `required:"" help:"Length of the sequences in plies, from 0 to 64."`
	FEN   string `name:"fen" help:"Position to count from; the start by default."`
}

// Run prints the count under each first move, the speed, and then the total.
func (c *perftCommand) Run(ctx context.Context, con *console) error {
	if c.Depth < 0 || c.Depth > maxPerftDepth {
		return fmt.Errorf("--depth must be from 0 to %d", maxPerftDepth)
	}
	position := c.Variant.Start()
	if c.FEN != "" {
		var err error
		if position, err = engine.ParseFEN(c.Variant, c.FEN); err != nil {
			return fmt.Errorf("--fen: %w", err)
		}
	}
	total := uint64(1)
	if c.Depth > 0 {
		total = 0
		began := time.Now()
		for _, m := range position.LegalMoves() {
			leaves := countLeaves(ctx, position.Play(m), c.Depth-1)
			if ctx.Err() != nil {
				return errors.New("interrupted")
			}
			fmt.Fprintf(con.out, "%s\t%d\n", m, leaves)
			total += leaves
		}
		seconds := max(time.Since(began), time.Microsecond).Seconds()
		fmt.Fprintf(con.out, "%.3f s, %.0f million leaves a second\n", seconds, float64(total)/seconds/1e6)
	}
	_, err := fmt.Fprintln(con.out, total)
	return err
}

func countLeaves(ctx context.Context, p engine.Position, depth int) (leaves uint64) {
	if ctx.Err() != nil {
		return 0
	}
	if depth <= uninterruptedPerft {
		return p.Perft(depth)
	}
	for _, m := range p.LegalMoves() {
		leaves += countLeaves(ctx, p.Play(m), depth-1)
	}
	return leaves
}

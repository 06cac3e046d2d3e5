package main

import (
	"context"

	"github.com/damiera/damiera/engine"
)

type movesCommand struct {
	variantFlag
}

func (c *movesCommand) Run(ctx context.Context, con *console) error {
	return answerPositions(ctx, con, c.Variant, func(p engine.Position) (string, error) {
		return joinMoves(p.LegalMoves()), nil
	})
}

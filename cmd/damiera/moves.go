package main

import (
	"context"

	"github.com/damiera/damiera/engine"
)

func init() {
	commands = append(commands, command{
		"moves", "Print the legal moves of each FEN on standard input.",
		func() any { return &movesCommand{} },
	})
}

type movesCommand struct {
	variantFlag
}

func (c *movesCommand) Run(ctx context.Context, con *console) error {
	return answerPositions(ctx, con, c.Variant, func(p engine.Position) (string, error) {
		return joinMoves(p.LegalMoves()), nil
	})
}

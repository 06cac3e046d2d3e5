package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/damiera/damiera/engine/pdn"
)

type pdnTidyCommand struct {
	pdnFile
}

func (c *pdnTidyCommand) Run(ctx context.Context, con *console) error {
	source, err := c.open(con)
	if err != nil {
		return err
	}
	defer source.Close()
	reader, out := c.reader(source), bufio.NewWriter(con.out)
	defer out.Flush()

	var tally pdnTally
	for ctx.Err() == nil {
		game, err := reader.Read()
		fault, refused := errors.AsType[*pdn.Error](err)
		switch {
		case errors.Is(err, io.EOF):
			return errors.Join(out.Flush(), tally.err())
		case err == nil:
			if err := pdn.NewWriter(out).Write(game); err != nil {
				return err
			}
		case !refused:
			return fmt.Errorf("%s: %w", c.File, err)
		}
		tally.count(fault)
		printProblems(con.err, reader, fault)
	}
	return ctx.Err()
}

package main

import (
	"bufio"
	"cmp"
	"context"

	"github.com/damiera/damiera/engine/pdn"
)

type pdnTidyCommand struct {
	pdnFile
}

func (c *pdnTidyCommand) Run(ctx context.Context, con *console) error {
	out := bufio.NewWriter(con.out)
	tally, err := c.each(ctx, con, (*pdn.Reader).Read, func(o pdnOutcome) error {
		if o.printProblems(con.err); o.game == nil {
			return nil
		}
		return pdn.NewWriter(out).Write(o.game)
	})
	return cmp.Or(out.Flush(), err, tally.err())
}

// Command lab trains the computer player and measures its strength. It is a
// tool for developers, and no part of the server; see docs/engine.md.
package main

import (
	"context"
	"io"
	"os"
	"os/signal"

	"github.com/alecthomas/kong"
)

type commands struct {
	Train   trainCommand   `cmd:"" help:"Learn a variant's evaluation from self-play."`
	Match   matchCommand   `cmd:"" help:"Play full strength against another program."`
	Ladder  ladderCommand  `cmd:"" help:"Play each level against the one below."`
	Puzzles puzzlesCommand `cmd:"" help:"Mine a set of puzzles from self-play."`
	Confirm confirmCommand `cmd:"" help:"Search the shipped puzzles again, for longer."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop)
	command := kong.Parse(&commands{},
		kong.BindTo(ctx, (*context.Context)(nil)), kong.BindTo(os.Stdout, (*io.Writer)(nil)))
	command.FatalIfErrorf(command.Run())
}

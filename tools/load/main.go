// Command load measures a Damiera server under real games. It starts its own
// server and database on loopback, runs one scenario for a bounded time, and
// removes them. docs/performance.md has the method and the figures.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
)

const maxDuration = 10 * time.Minute

type options struct {
	Server   string        `type:"existingfile" help:"The damiera binary. By default it is built from this module."`
	Database string        `enum:"sqlite,postgres" default:"sqlite" help:"sqlite or postgres."`
	Duration time.Duration `default:"20s" help:"How long to measure; at most 10 minutes."`
	Profile  string        `type:"path" help:"Where moves and sockets write the server's CPU profile of their last run."`

	Moves      movesScenario      `cmd:"" help:"Acknowledged moves a second over HTTP, beside pgbench."`
	Sockets    socketsScenario    `cmd:"" help:"The time from a move to its arrival at the opponent, in many games."`
	Spectators spectatorsScenario `cmd:"" help:"The time for a move to reach all who watch one game."`
	Logins     loginsScenario     `cmd:"" help:"What a burst of logins does to games and to memory."`
	Flags      flagsScenario      `cmd:"" help:"How late flags fall."`
	Hall       hallScenario       `cmd:"" help:"What the readers and the arbiter of a large over-the-board event cost the server."`
	Writer     writerScenario     `cmd:"" help:"How long the largest imports, rounds and deletions hold up other writes."`
	Pages      pagesScenario      `cmd:"" help:"How the time of each page grows with the stored games."`
}

func (o *options) Validate() error {
	if o.Duration <= 0 || o.Duration > maxDuration {
		return fmt.Errorf("--duration must be above 0 and at most %v", maxDuration)
	}
	return nil
}

func main() {
	// The tool shares the cores with what it measures, so it collects its garbage rarely.
	debug.SetGCPercent(400)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE)
	var flags options
	selected := kong.Parse(&flags, kong.Name("load"), kong.BindTo(ctx, (*context.Context)(nil)))
	b := &bench{options: &flags}
	err := b.open(ctx)
	if err == nil {
		err = selected.Run(b)
	}
	stop()
	selected.FatalIfErrorf(errors.Join(err, b.close()))
}

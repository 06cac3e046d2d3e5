// Command damiera is the Damiera server and its command-line tools.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

// console is what a command reads and writes, so that tests can supply their own.
type console struct {
	in       io.Reader
	out, err io.Writer
}

// commands are structs of kong flags, each with a Run method that may take a
// context.Context and a *console.
type commands struct {
	Admin     adminCommand     `cmd:"" help:"Manage administrators and accounts."`
	Backup    backupCommand    `cmd:"" help:"Copy the database to a file, even while it is served."`
	Restore   restoreCommand   `cmd:"" help:"Load a backup into an empty database of either kind."`
	Demo      demoCommand      `cmd:"" help:"Serve a throw-away site full of tournaments."`
	Moves     movesCommand     `cmd:"" help:"Print the legal moves of each FEN on standard input."`
	Pair      pairCommand      `cmd:"" help:"Pair the next round of a Swiss by the FIDE Dutch rules."`
	PDN       pdnCommand       `cmd:"" help:"Check, tidy and import game records."`
	Perft     perftCommand     `cmd:"" help:"Count the move sequences of a given length."`
	Puzzles   puzzlesCommand   `cmd:"" help:"Mine the games of a PDN file for puzzles."`
	Serve     serveCommand     `cmd:"" help:"Run the site and its API."`
	Standings standingsCommand `cmd:"" help:"Rank the players of a Swiss, with FIDE tie-breaks."`
	Think     thinkCommand     `cmd:"" help:"Print the computer's move for each FEN on standard input."`
	Version   versionCommand   `cmd:"" help:"Print the version."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks for a clean stop; a second one ends the process.
	context.AfterFunc(ctx, stop)
	err := run(ctx, os.Args[1:], &console{in: os.Stdin, out: os.Stdout, err: os.Stderr})
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "damiera:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, con *console) error {
	parser, err := kong.New(&commands{},
		kong.Name("damiera"),
		kong.Description("Tournaments and matches of Italian, English and international draughts."),
		kong.Writers(con.out, con.err),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(con),
		variantNames(),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	selected, err := parser.Parse(args)
	if err != nil {
		return err
	}
	return selected.Run()
}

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

// A command is a struct of kong flags with a Run method, which may take a
// context.Context and a *console.
type command struct {
	name, help string
	flags      func() any
}

// commands is filled by the file of each command.
var commands []command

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
	options := []kong.Option{
		kong.Name("damiera"),
		kong.Description("Tournaments and matches of Italian and English draughts."),
		kong.Writers(con.out, con.err),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(con),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	}
	for _, c := range commands {
		options = append(options, kong.DynamicCommand(c.name, c.help, "", c.flags()))
	}
	parser, err := kong.New(&struct{}{}, options...)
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

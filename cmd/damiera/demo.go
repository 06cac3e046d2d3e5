package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/demo"
)

// demoCommand has no database flag, so that DAMIERA_DB cannot lead it to a real one.
type demoCommand struct {
	Addr string `env:"DAMIERA_ADDR" default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen; :8080 serves the local network too."`
	computerFlags
}

func (c *demoCommand) Run(ctx context.Context, con *console) (err error) {
	folder, err := os.MkdirTemp("", "damiera-demo-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()

	serve := serveCommand{Addr: c.Addr, LogLevel: "warn", computerFlags: c.computerFlags}
	serve.DB = filepath.Join(folder, "demo.db")
	return serve.serve(ctx, con, func(a *app.App) error {
		fmt.Fprintln(con.out, "Playing the demo's tournaments…")
		password, err := demo.Seed(ctx, a)
		if err == nil {
			fmt.Fprintf(con.out, "To try the organiser's desk, log in as %s with the password %s\n", demo.Organiser, password)
			fmt.Fprintln(con.out, "Everything is deleted when the demo stops.")
		}
		return err
	})
}

package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"

	"github.com/damiera/damiera/internal/accounts"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/server"
	"github.com/damiera/damiera/internal/storage"
)

func init() {
	commands = append(commands, command{"serve", "Run the site and its API.", func() any { return &serveCommand{} }})
}

type serveCommand struct {
	Addr string `env:"DAMIERA_ADDR" default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen; :8080 serves the local network too."`
	databaseFlag
	RateLimit  string `env:"DAMIERA_RATE_LIMIT" enum:"on,off" default:"on" help:"on, or off to lift rate limits and per-player quotas."`
	PublicURL  string `env:"DAMIERA_PUBLIC_URL" placeholder:"URL" help:"The address that players use, for links. With https, cookies are Secure."`
	SigningKey string `env:"DAMIERA_SIGNING_KEY" placeholder:"KEY" help:"At least 32 bytes that sign access tokens. By default one is made and kept in the database."`
}

func (c *serveCommand) Run(ctx context.Context, con *console) error {
	publicURL, err := server.ParsePublicURL(c.PublicURL)
	if err != nil {
		return err
	}
	a, err := app.Open(ctx, app.Config{
		Storage:   storage.Options{Location: c.DB},
		Accounts:  accounts.Config{SigningKey: c.SigningKey},
		PublicURL: publicURL, Unlimited: c.RateLimit == "off",
		Log: slog.New(slog.NewTextHandler(con.err, nil)),
	})
	if err != nil {
		return err
	}
	return errors.Join(listenAndServe(ctx, con, a, c.Addr), a.Close())
}

func listenAndServe(ctx context.Context, con *console, a *app.App, addr string) error {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	local, network := server.Addresses(listener.Addr().(*net.TCPAddr))
	fmt.Fprintln(con.out, "Damiera is serving at", local)
	for _, address := range network {
		fmt.Fprintln(con.out, "On the local network:", address)
	}
	if a.Config.PublicURL != "" {
		fmt.Fprintln(con.out, "Public address:", a.Config.PublicURL)
	}
	return server.Serve(ctx, a, listener)
}

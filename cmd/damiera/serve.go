package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"time"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/app/server"
	"github.com/damiera/damiera/internal/storage"
)

const maxDrainDelay = 5 * time.Minute

type serveCommand struct {
	Addr string `env:"DAMIERA_ADDR" default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen; :8080 serves the local network too."`
	databaseFlag
	RateLimit      string        `env:"DAMIERA_RATE_LIMIT" enum:"on,off" default:"on" help:"on, or off to lift rate limits and per-player quotas."`
	Visitors       string        `env:"DAMIERA_VISITORS" enum:"on,off" default:"on" help:"on, or off to let nobody play without registering."`
	PublicURL      string        `env:"DAMIERA_PUBLIC_URL" placeholder:"URL" help:"The address that players use, for links. With https, cookies are Secure."`
	TrustedProxies []string      `env:"DAMIERA_TRUSTED_PROXIES" placeholder:"NETWORK" help:"Addresses or networks of the proxies whose X-Forwarded headers count."`
	AllowOutbound  []string      `env:"DAMIERA_ALLOW_OUTBOUND" placeholder:"NETWORK" help:"Addresses or networks, besides public ones, that webhooks and pushes may call."`
	SigningKey     string        `env:"DAMIERA_SIGNING_KEY" placeholder:"KEY" help:"At least 32 bytes that sign access tokens. By default one is made and kept in the database."`
	SMTPURL        string        `env:"DAMIERA_SMTP_URL" name:"smtp-url" placeholder:"URL" help:"The mail server, as smtp://USER:PASSWORD@HOST:PORT. Without it no mail is sent."`
	MailFrom       string        `env:"DAMIERA_MAIL_FROM" placeholder:"ADDRESS" help:"The sender of mail."`
	MetricsAddr    string        `env:"DAMIERA_METRICS_ADDR" placeholder:"HOST:PORT" help:"Where to serve Prometheus metrics and Go profiles. Keep it private."`
	LogLevel       string        `env:"DAMIERA_LOG_LEVEL" enum:"debug,info,warn,error" default:"info" help:"debug (every request), info, warn or error."`
	LogFormat      string        `env:"DAMIERA_LOG_FORMAT" enum:"text,json" default:"text" help:"text or json."`
	DrainDelay     time.Duration `env:"DAMIERA_DRAIN_DELAY" default:"0s" help:"How long to go on serving after SIGTERM while /readyz fails."`
	computerFlags
}

func (c *serveCommand) Run(ctx context.Context, con *console) error {
	return c.serve(ctx, con, func(*app.App) error { return nil })
}

// serve opens the database, lets prepare work on it, and serves until ctx ends.
func (c *serveCommand) serve(ctx context.Context, con *console, prepare func(*app.App) error) (err error) {
	config, err := c.config(con.err)
	if err != nil {
		return err
	}
	release, err := storage.Claim(c.DB)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, release()) }()
	a, err := app.Open(ctx, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.Close()) }()
	if err := prepare(a); err != nil {
		return err
	}
	if c.MetricsAddr != "" {
		listener, err := net.Listen("tcp", c.MetricsAddr)
		if err != nil {
			return fmt.Errorf("serve metrics: %w", err)
		}
		defer server.ServeMetrics(a, listener)() //nolint:errcheck // Nothing is lost with a scrape.
		a.Log.Info("serving metrics", "address", "http://"+listener.Addr().String()+"/metrics")
	}
	return listenAndServe(ctx, con, a, c.Addr)
}

func (c *serveCommand) config(log io.Writer) (config app.Config, err error) {
	config.Storage.Location = c.DB
	config.Accounts.SigningKey = c.SigningKey
	config.Accounts.NoVisitors = c.Visitors == "off"
	config.Unlimited = c.RateLimit == "off"
	config.Mail.URL, config.Mail.From = c.SMTPURL, c.MailFrom
	config.Measured = c.MetricsAddr != ""
	if config.DrainDelay = c.DrainDelay; c.DrainDelay < 0 || c.DrainDelay > maxDrainDelay {
		return config, fmt.Errorf("the drain delay must be from 0s to %v", maxDrainDelay)
	}
	if config.PublicURL, err = server.ParsePublicURL(c.PublicURL); err != nil {
		return config, err
	}
	if config.TrustedProxies, err = server.ParseProxies(c.TrustedProxies); err != nil {
		return config, err
	}
	if config.Outbound.Allowed, err = server.ParseNetworks("a network for --allow-outbound", c.AllowOutbound); err != nil {
		return config, err
	}
	if err := c.apply(&config); err != nil {
		return config, err
	}
	config.Log, err = c.logger(log)
	return config, err
}

func (c *serveCommand) logger(out io.Writer) (*slog.Logger, error) {
	var level slog.Level
	if err := level.UnmarshalText([]byte(c.LogLevel)); err != nil {
		return nil, err
	}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(out, &slog.HandlerOptions{Level: level})), nil
	}
	return slog.New(slog.NewTextHandler(out, &slog.HandlerOptions{Level: level})), nil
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

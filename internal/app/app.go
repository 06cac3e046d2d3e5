// Package app wires the services together.
package app

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/damiera/damiera/internal/accounts"
	"github.com/damiera/damiera/internal/core"
	"github.com/damiera/damiera/internal/lobby"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/players"
	"github.com/damiera/damiera/internal/presence"
	"github.com/damiera/damiera/internal/storage"
)

// Config is everything that can be set from outside.
type Config struct {
	Storage  storage.Options
	Accounts accounts.Config
	// PublicURL is the site's address for links, without a final slash; "" to use each request's.
	PublicURL string
	// Unlimited lifts rate limits and per-player quotas.
	Unlimited bool
	Log       *slog.Logger

	computerConfig
	operationConfig
}

// App is all the services, on one database.
type App struct {
	*core.Core
	Config   Config
	Presence *presence.Tracker
	Accounts *accounts.Service
	Players  *players.Service
	Play     *play.Service
	Lobby    *lobby.Service

	eventsArea
	archiveArea
	computerArea
	operationArea
}

// Open connects to the database and makes the services. Nothing happens in the
// background until Run, so a command can use them beside a running server.
func Open(ctx context.Context, config Config) (*App, error) {
	db, err := storage.Open(ctx, config.Storage)
	if err != nil {
		return nil, err
	}
	a := &App{Config: config, Core: core.New(db, cmp.Or(config.Log, slog.Default()), !config.Unlimited)}
	if err := a.wire(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return a, nil
}

func (a *App) wire(ctx context.Context) (err error) {
	a.Presence = presence.New(a.Core)
	if a.Accounts, err = accounts.New(ctx, a.Core, a.Presence, a.Config.Accounts); err != nil {
		return err
	}
	a.Players = players.New(a.Core)
	a.Play = play.New(a.Core)
	a.Lobby = lobby.New(a.Core, a.Play)
	for _, wire := range []func(context.Context) error{a.wireComputer, a.wireEvents, a.wireArchive, a.wireOperation} {
		if err := wire(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Close sends the last hints to other processes, and disconnects.
func (a *App) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = a.Hub.Flush(ctx) // Others poll for what they miss.
	return a.DB.Close()
}

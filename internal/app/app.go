// Package app wires the services together.
package app

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/damiera/damiera/internal/app/metrics"
	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/notify/notifications"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/people/classes"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/people/moderation"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/people/presence"
	"github.com/damiera/damiera/internal/people/privacy"
	"github.com/damiera/damiera/internal/people/recovery"
	"github.com/damiera/damiera/internal/people/visitors"
	"github.com/damiera/damiera/internal/people/withdrawal"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/crowd"
	"github.com/damiera/damiera/internal/platform/identity"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/computer"
	"github.com/damiera/damiera/internal/play/fairplay"
	"github.com/damiera/damiera/internal/play/following"
	"github.com/damiera/damiera/internal/play/lobby"
	"github.com/damiera/damiera/internal/play/puzzles"
	"github.com/damiera/damiera/internal/storage"
)

// App is all the services, on one database.
type App struct {
	*core.Core
	Config     Config
	Identity   *identity.Copy
	Readers    *crowd.Crowd
	Presence   *presence.Tracker
	Accounts   *accounts.Service
	Players    *players.Service
	Persons    *persons.Service
	Clubs      *clubs.Service
	Classes    *classes.Service
	Play       *play.Service
	Lobby      *lobby.Service
	Events     Events
	Archive    *archive.Service
	Computer   *computer.Service
	Puzzles    *puzzles.Service
	FairPlay   *fairplay.Service
	Following  *following.Service
	Recovery   *recovery.Service
	Privacy    *privacy.Service
	Moderation *moderation.Service
	Visitors   *visitors.Service

	Notifications *notifications.Service
	// Metrics is nil unless Config.Measured is set.
	Metrics *metrics.Metrics
	// Stopping is set once the server has been asked to stop.
	Stopping atomic.Bool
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
	if a.Identity, err = identity.NewCopy(ctx, a.Core); err != nil {
		return err
	}
	a.Readers = crowd.New(a.Core)
	a.Presence = presence.New(a.Core)
	if a.Accounts, err = accounts.New(ctx, a.Core, a.Presence, a.Config.Accounts); err != nil {
		return err
	}
	a.Players = players.New(a.Core)
	a.Persons = persons.New(a.Core)
	a.Clubs = clubs.New(a.Core)
	a.Play = play.New(a.Core)
	a.Lobby = lobby.New(a.Core, a.Play)
	a.Computer = computer.New(a.Core, a.Play, a.Lobby, a.Config.Computer)
	a.Puzzles = puzzles.New(a.Core, a.Play, a.Computer, a.Config.Puzzles)
	a.FairPlay = fairplay.New(a.Core, a.Play, a.Computer, state.RequireOrganiser, a.Config.FairPlay)
	a.Following = following.New(a.Core, a.Lobby)
	a.Events = newEvents(a.Core, a.Play, a.Persons, a.Config.Outbound)
	a.Archive = archive.New(a.Core, a.Play, a.Config.PublicURL)
	a.Computer.AddSource(func(ctx context.Context, id string) (*computer.FinishedGame, error) {
		board, white, black, err := a.Archive.ImportedBoard(ctx, id)
		return &computer.FinishedGame{Board: board, White: white, Black: black}, err
	})
	if a.Config.Measured {
		a.Metrics = metrics.New(a.DB)
	}
	if err := a.wireAccountCare(); err != nil {
		return err
	}
	return a.wireNotifications(ctx)
}

func (a *App) wireNotifications(ctx context.Context) (err error) {
	a.Notifications, err = notifications.New(ctx, a.Core, notifications.Config{
		Mail: a.Config.Mail, PublicURL: a.Config.PublicURL, Guard: a.Config.Outbound, NodeID: a.Presence.NodeID(),
	})
	if err == nil {
		a.Events.Plans.Saved.Add(a.Notifications.QueuePairings)
	}
	return err
}

// wireAccountCare makes the services that recover, rename, suspend and delete accounts.
func (a *App) wireAccountCare() (err error) {
	if a.Recovery, err = recovery.New(a.Core, a.Accounts, a.Config.Mail, a.Config.PublicURL); err != nil {
		return err
	}
	a.Accounts.OnRevoke(a.Play.ForgetNames)
	withdrawals := withdrawal.New(a.Core, a.Play, a.Lobby, a.Events.Entries.WithdrawEverywhere)
	a.Privacy = privacy.New(a.Core, a.Accounts, a.Archive, withdrawals, a.Events.Plans.ForgetPlayer, a.Archive.ForgetPlayer)
	a.Visitors = visitors.New(a.Core, a.Accounts, a.Play, a.Lobby, withdrawals)
	a.Classes = classes.New(a.Core, a.Accounts, a.Clubs, a.Privacy.Erase)
	a.Moderation = moderation.New(a.Core, moderation.Services{
		Accounts: a.Accounts, Recovery: a.Recovery, Privacy: a.Privacy, Withdrawal: withdrawals, Identity: a.Identity,
	})
	return nil
}

// Close sends the last hints to other processes, and disconnects.
func (a *App) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = a.Hub.Flush(ctx) // Others poll for what they miss.
	return a.DB.Close()
}

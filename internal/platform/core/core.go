// Package core is what every service is built on: the database, live topics,
// durable jobs, limits and background work.
package core

import (
	"cmp"
	"context"
	"log/slog"
	"math"
	"sync"
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/jobs"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/platform/live"
	"github.com/damiera/damiera/internal/storage"
)

const (
	beatEvery       = 250 * time.Millisecond
	noticesKeptFor  = 30 * 24 * time.Hour
	pollTopicsEvery = time.Second
	// turnLasts is the longest that a task's first run holds up the next task's.
	turnLasts = 50 * time.Millisecond
)

// TidyEvery is how often rows that have expired are removed.
const TidyEvery = 10 * time.Minute

// Core is shared by all services. They add their background work to it as they are made.
type Core struct {
	DB     *storage.DB
	Hub    *live.Hub
	Jobs   *jobs.Queue
	Limits *limits.Limits
	Log    *slog.Logger
	Hooks

	workers []func(context.Context)
	sweeps  []func(context.Context) error
	erasers []Eraser

	turn      chan struct{}
	firstRuns sync.WaitGroup
}

// New returns a Core whose background work waits for Run.
func New(db *storage.DB, log *slog.Logger, limited bool) *Core {
	c := &Core{DB: db, Log: log, Hub: live.NewHub(db, log), Jobs: jobs.New(db, log), Limits: limits.New(db, limited)}
	c.turn = make(chan struct{}, 1)
	db.OnRewind(func() { log.Warn("the database was restarted, replaced or restored; everything is read again") })
	c.Go(c.Hub.Relay)
	c.Go(c.Jobs.Run)
	c.Every("heartbeat", beatEvery, c.heartbeat())
	c.Every("poll topics", pollTopicsEvery, c.Hub.Poll)
	c.Every("tidy", TidyEvery, c.tidy)
	return c
}

// Go adds a worker, which must return soon after its context ends.
func (c *Core) Go(worker func(ctx context.Context)) { c.workers = append(c.workers, worker) }

// Every adds a task that runs at the start and then at intervals. Its errors are logged.
func (c *Core) Every(name string, interval time.Duration, task func(ctx context.Context) error) {
	c.firstRuns.Add(1)
	headStart := c.nextHeadStart(interval)
	c.Go(func(ctx context.Context) {
		run := func() { c.Report(name, jobs.Safely(func() error { return task(ctx) })) }
		c.runFirst(run)
		tick := time.NewTicker(interval - headStart)
		defer tick.Stop()
		for settle := sync.OnceFunc(func() { tick.Reset(interval) }); ; {
			select {
			case <-ctx.Done():
				return
			case <-tick.C:
				settle()
				run()
			}
		}
	})
}

// nextHeadStart shortens a task's first interval, so that the tasks fall at different moments of each
// second. Together they would keep every processor from the players. The golden ratio spreads any number evenly.
func (c *Core) nextHeadStart(interval time.Duration) time.Duration {
	_, share := math.Modf(float64(len(c.workers)) * math.Phi)
	return time.Duration(share * float64(min(interval, time.Second)))
}

// runFirst has the tasks begin in turn. Together they would open every connection that the database allows.
func (c *Core) runFirst(run func()) {
	defer c.firstRuns.Done()
	c.turn <- struct{}{}
	pass := sync.OnceFunc(func() { <-c.turn })
	defer pass()
	defer time.AfterFunc(turnLasts, pass).Stop()
	run()
}

// AwaitFirstRuns returns once Run has done every task once.
func (c *Core) AwaitFirstRuns() { c.firstRuns.Wait() }

// Sweep is Every for a task that acts on the passing of time. Settle runs it
// too, possibly while it is running already.
func (c *Core) Sweep(name string, interval time.Duration, task func(ctx context.Context) error) {
	c.sweeps = append(c.sweeps, task)
	c.Every(name, interval, task)
}

// Report logs an error of background work, unless it is an outage: the heartbeat reports those.
func (c *Core) Report(task string, err error) {
	if err != nil && fault.From(err).Kind != fault.KindUnavailable {
		c.Log.Error("background work failed", "task", task, "error", err)
	}
}

// Run does the background work until ctx ends.
func (c *Core) Run(ctx context.Context) {
	var running sync.WaitGroup
	for _, worker := range c.workers {
		running.Go(func() { worker(ctx) })
	}
	running.Wait()
}

// Settle does at once all the work that is due.
func (c *Core) Settle(ctx context.Context) error {
	for _, sweep := range c.sweeps {
		if err := sweep(ctx); err != nil {
			return err
		}
	}
	return c.Jobs.Drain(ctx)
}

func (c *Core) heartbeat() func(context.Context) error {
	down := false
	return func(ctx context.Context) error {
		_, err := c.DB.Beat(ctx)
		switch {
		case ctx.Err() != nil:
		case err != nil && !down:
			c.Log.Error("the database cannot be written; clocks stand still until it can", "error", err)
		case err == nil && down:
			c.Log.Info("the database is back")
		}
		down = err != nil
		return nil
	}
}

func (c *Core) tidy(ctx context.Context) error {
	return cmp.Or(c.Limits.DropFull(ctx), c.DB.DropNoticesBefore(ctx, c.DB.Estimate().Wall.Add(-noticesKeptFor)), c.DB.TidyPieces(ctx))
}

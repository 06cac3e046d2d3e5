// Package coretest gives the test of one service a Core on a real database. Its
// time stands still and no background work runs, so each step is the test's own.
package coretest

import (
	"log/slog"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/dbtest/migrated"
)

// Process is one server's Core, with limits on.
type Process struct {
	*core.Core
	t       *testing.T
	options storage.Options
	now     *time.Time
}

// Each runs a test against a new process on each kind of database.
func Each(t *testing.T, test func(t *testing.T, p *Process)) {
	migrated.Each(t, func(t *testing.T, location string) {
		now := time.Date(2030, time.March, 1, 18, 0, 0, 0, time.UTC)
		// A leap of fake time is no outage.
		options := storage.Options{Location: location, Now: func() time.Time { return now }, OutageGap: 100 * 365 * 24 * time.Hour}
		test(t, Process{t: t, options: options, now: &now}.Twin())
	})
}

// Twin starts another process on the same database and clock.
func (p Process) Twin() *Process {
	db, err := storage.Open(p.t.Context(), p.options)
	if err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() { _ = db.Close() })
	p.Core = core.New(db, slog.New(slog.DiscardHandler), true)
	return &p
}

// Leap moves time on.
func (p Process) Leap(d time.Duration) { *p.now = p.now.Add(d) }

// Tick runs each of the services' sweeps once.
func (p Process) Tick() {
	p.t.Helper()
	if err := p.Settle(p.t.Context()); err != nil {
		p.t.Fatal(err)
	}
}

// Write commits a change that must succeed.
func (p Process) Write(change func(*storage.Tx) error) {
	p.t.Helper()
	if err := p.DB.Write(p.t.Context(), change); err != nil {
		p.t.Fatal(err)
	}
}

// Package apptest runs the whole site for a test, on a real database, and
// drives it through the API as an outside program would.
package apptest

import (
	"context"
	"log/slog"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/app/server"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/testkit/dbtest/migrated"
)

// Site is a running server. Anything that it logs as an error fails the test.
type Site struct {
	*app.App
	T    testing.TB
	URL  string
	Echo *echo.Echo
	// Stop shuts the server down. It is also called when the test ends.
	Stop func()

	fakeNow *atomic.Int64

	spectatorToken string
}

// Option changes how a site is set up.
type Option func(*Site, *app.Config)

// FakeTime stops the site's clock, so that only Advance moves it.
func FakeTime(s *Site, config *app.Config) {
	s.fakeNow = &atomic.Int64{}
	s.fakeNow.Store(time.Date(2030, time.March, 1, 18, 0, 0, 0, time.UTC).UnixMilli())
	config.Storage.Now = func() time.Time { return time.UnixMilli(s.fakeNow.Load()) }
	// A leap of fake time is no outage.
	config.Storage.OutageGap = 100 * 365 * 24 * time.Hour
}

// Limited turns on rate limits and quotas.
func Limited(_ *Site, config *app.Config) { config.Unlimited = false }

// Each runs a test against a new site on each kind of database.
func Each(t *testing.T, test func(t *testing.T, site *Site), options ...Option) {
	migrated.Each(t, func(t *testing.T, location string) { test(t, Start(t, location, options...)) })
}

// New starts a site on an empty SQLite database.
func New(t testing.TB, options ...Option) *Site { return Start(t, migrated.SQLite(t), options...) }

// Start starts a site on the given database.
func Start(t testing.TB, location string, options ...Option) *Site {
	t.Helper()
	s := &Site{T: t}
	config := app.Config{Unlimited: true}
	config.Storage.Location = location
	config.Accounts.PasswordCost = auth.Cost{MemoryKiB: 8, Passes: 1}
	config.Log = slog.New(slog.NewTextHandler(failOnError{t}, &slog.HandlerOptions{Level: slog.LevelWarn}))
	for _, option := range options {
		option(s, &config)
	}
	var err error
	if s.App, err = app.Open(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	s.Echo = server.Handler(s.App)
	// Play time runs from the first beat, which must not race with the test's first leap.
	if _, err := s.DB.Beat(t.Context()); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	var working sync.WaitGroup
	working.Go(func() { s.Run(ctx) })
	web := httptest.NewServer(s.Echo)
	s.URL = web.URL
	s.Stop = sync.OnceFunc(func() {
		web.CloseClientConnections()
		web.Close()
		cancel()
		working.Wait()
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(s.Stop)
	s.AwaitFirstRuns()
	return s
}

// Twin starts another server on the same database, settings and clock.
func (s *Site) Twin() *Site {
	return Start(s.T, "", func(twin *Site, config *app.Config) { *config, twin.fakeNow = s.Config, s.fakeNow })
}

// Advance moves fake time on, and does all the work that has come due.
func (s *Site) Advance(d time.Duration) {
	s.T.Helper()
	s.Leap(d)
	s.Settle()
}

// Leap moves fake time on, and leaves the site to notice.
func (s *Site) Leap(d time.Duration) { s.fakeNow.Add(d.Milliseconds()) }

// Settle does all the work that is due, such as advancing tournaments.
func (s *Site) Settle() {
	s.T.Helper()
	if err := s.App.Settle(s.T.Context()); err != nil {
		s.T.Fatal(err)
	}
}

// Event reads a tournament.
func (s *Site) Event(id string) *reading.Snapshot {
	s.T.Helper()
	snap, err := s.Events.Reading.Read(s.T.Context(), id)
	if err != nil {
		s.T.Fatal(err)
	}
	return snap
}

// Eventually waits, for a generous time, until done is true.
func (s *Site) Eventually(what string, done func() bool) {
	s.T.Helper()
	for limit := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(limit) {
			s.T.Fatalf("gave up waiting until %s", what)
		}
	}
}

type failOnError struct{ t testing.TB }

func (w failOnError) Write(line []byte) (int, error) {
	if strings.Contains(string(line), "level=ERROR") {
		w.t.Error(string(line))
	} else {
		w.t.Log(string(line))
	}
	return len(line), nil
}

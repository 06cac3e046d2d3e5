package events_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/app/server"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/internal/testkit/dbtest/migrated"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// hall is a site without background work, so that every query is the caller's.
type hall struct {
	*app.App
	t         testing.TB
	handler   http.Handler
	queries   *atomic.Int64
	organiser auth.Actor
	random    *rand.Rand
}

func (h *hall) Event(id string) *reading.Snapshot {
	h.t.Helper()
	snap, err := h.Events.Reading.Read(h.t.Context(), id)
	h.check(err)
	return snap
}

func (h *hall) check(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func openHall(t testing.TB, location string) *hall {
	h := &hall{t: t, random: rand.New(rand.NewPCG(1, 2))}
	config := app.Config{Unlimited: true}
	config.Storage.Location = location
	var err error
	h.App, err = app.Open(t.Context(), config)
	h.check(err)
	t.Cleanup(func() { h.check(h.Close()) })
	h.handler = server.Handler(h.App)
	h.queries, err = h.DB.CountQueries()
	h.check(err)
	h.organiser = auth.Actor{PlayerID: h.accounts(1)[0].ID, Scopes: auth.AllScopes()}
	return h
}

func (h *hall) accounts(count int) []*storage.Player {
	accounts := make([]*storage.Player, count)
	for i := range accounts {
		accounts[i] = &storage.Player{ID: ids.New(), Handle: "test-" + ids.Random(10), Kind: storage.Account}
	}
	h.check(h.DB.Write(h.t.Context(), func(tx *storage.Tx) error { return tx.AddPlayers(accounts...) }))
	return accounts
}

// prepare creates a tournament with a field of accounts.
func (h *hall) prepare(plan events.Plan, field int) string {
	plan.Name = "Test cup"
	created, err := h.Events.Plans.Create(h.t.Context(), h.organiser, plan)
	h.check(err)
	roster := "account\n"
	for _, account := range h.accounts(field) {
		roster += account.Handle + "\n"
	}
	h.check(h.Events.Rosters.ImportRoster(h.t.Context(), h.organiser, created.ID, []byte(roster)))
	return created.ID
}

// run starts an over-the-board tournament, and gives so many rounds random results.
func (h *hall) run(format tournament.Format, field, rounds int) string {
	id := h.prepare(events.Plan{Format: format, OverTheBoard: true}, field)
	h.check(h.Events.Plans.Start(h.t.Context(), h.organiser, id))
	for range rounds {
		h.decide(id, field)
	}
	return id
}

// decide ends up to so many open matches, and lets the event advance.
func (h *hall) decide(id string, most int) {
	h.end(id, most)
	h.check(h.Settle(h.t.Context()))
}

func (h *hall) end(id string, most int) {
	boards := h.Event(id).Boards()
	h.check(h.DB.Write(h.t.Context(), func(tx *storage.Tx) error {
		for _, board := range boards[:min(most, len(boards))] {
			outcome, score := match.First, match.Score{First: 1}
			if h.random.IntN(2) == 0 {
				outcome, score = match.Second, match.Score{Second: 1}
			}
			m, err := tx.LockMatch(board.MatchID)
			h.check(err)
			h.check(h.Play.SetResult(tx, m, outcome, score, play.ByArbiter))
		}
		return nil
	}))
}

// fetch serves one request, and returns the number of queries that it took.
func (h *hall) fetch(path string) int {
	before, answer := h.queries.Load(), httptest.NewRecorder()
	request := httptest.NewRequest(http.MethodGet, path, nil)
	request.Header.Set("Authorization", "None") // Otherwise it could get the last reader's answer, with no work done.
	h.handler.ServeHTTP(answer, request)
	if answer.Code != http.StatusOK {
		h.t.Fatalf("%s: status %d", path, answer.Code)
	}
	return int(h.queries.Load() - before)
}

func TestQueriesDoNotGrowWithTheField(t *testing.T) {
	paths := []string{"/tournaments/ID/standings", "/tournaments/ID/bracket", "/tournaments/ID"}
	for _, part := range []string{"", "/standings", "/bracket", "/matches", "/tables", "/entries", "/rounds", "/export.json"} {
		paths = append(paths, "/api/v1/tournaments/ID"+part)
	}
	location := migrated.SQLite(t)
	writer, reader := openHall(t, location), openHall(t, location)
	for _, format := range []tournament.Format{tournament.Arena, tournament.DoubleElimination, tournament.GroupsKnockout} {
		small, large := writer.run(format, 8, 2), writer.run(format, 64, 2)
		for _, path := range paths {
			few, many := reader.fetch(strings.Replace(path, "ID", small, 1)), reader.fetch(strings.Replace(path, "ID", large, 1))
			if few == 0 || many != few {
				t.Errorf("%s, %s: %d queries for 8 entrants, %d for 64", format, path, few, many)
			}
		}
	}
}

func TestAResultOutlivesTheProcessThatStoredIt(t *testing.T) {
	migrated.Each(t, func(t *testing.T, location string) {
		first := openHall(t, location)
		id := first.run(tournament.SingleElimination, 4, 0)
		first.end(id, 2) // and never runs the job

		second := openHall(t, location)
		standings := second.Event(id).Standings(false)
		apptest.Expect(t, "points before the event has advanced", standings[1].Points, 2)
		second.check(second.Settle(t.Context()))
		boards := first.Event(id).Boards()
		apptest.Expect(t, "boards", len(boards), 1)
		apptest.Expect(t, "round", boards[0].Round, 2)
	})
}

func eachDatabase(b *testing.B, bench func(b *testing.B, h *hall)) {
	b.Run("sqlite", func(b *testing.B) { bench(b, openHall(b, migrated.SQLite(b))) })
	if os.Getenv("DAMIERA_TEST_POSTGRES") != "" {
		b.Run("postgres", func(b *testing.B) { bench(b, openHall(b, dbtest.Postgres(b))) })
	}
}

// An occasion is what comes before a request.
type occasion struct {
	name   string
	before func()
}

// occasions are a request that comes again, one after a new result, and one to a
// process that has never seen the tournament.
func (h *hall) occasions(id string) []occasion {
	return []occasion{{"again", func() {}}, {"after_a_result", func() { h.decide(id, 1) }}, {"cold", h.Events.States.Forget}}
}

// measure times a request on each occasion.
func (h *hall) measure(b *testing.B, name, id, path string) {
	for _, c := range h.occasions(id) {
		b.Run(name+"/"+c.name, func(b *testing.B) {
			queries := h.fetch(strings.Replace(path, "ID", id, 1))
			for b.Loop() {
				b.StopTimer()
				c.before()
				b.StartTimer()
				queries = h.fetch(strings.Replace(path, "ID", id, 1))
			}
			b.ReportMetric(float64(queries), "queries")
		})
	}
}

// BenchmarkArenaStandings reads an arena of 2,000 with 10,000 results and 1,000 matches in play.
func BenchmarkArenaStandings(b *testing.B) {
	eachDatabase(b, func(b *testing.B, h *hall) {
		id := h.run(tournament.Arena, 2000, 10)
		h.measure(b, "page", id, "/tournaments/ID/standings")
		h.measure(b, "whole_page", id, "/tournaments/ID/standings?all=1")
		h.measure(b, "api", id, "/api/v1/tournaments/ID/standings")
	})
}

// BenchmarkBracket reads a knockout of 512 in its third round.
func BenchmarkBracket(b *testing.B) {
	eachDatabase(b, func(b *testing.B, h *hall) {
		id := h.run(tournament.SingleElimination, 512, 2)
		h.measure(b, "api", id, "/api/v1/tournaments/ID/bracket")
	})
}

// BenchmarkStart times an online event from its start until round 1 is playable.
func BenchmarkStart(b *testing.B) {
	eachDatabase(b, func(b *testing.B, h *hall) {
		for _, plan := range []events.Plan{{Format: tournament.Swiss, Rounds: 9}, {Format: tournament.Arena}} {
			b.Run(fmt.Sprint(plan.Format, "_2000"), func(b *testing.B) {
				for b.Loop() {
					b.StopTimer()
					id := h.prepare(plan, 2000)
					b.StartTimer()
					h.check(h.Events.Plans.Start(b.Context(), h.organiser, id))
					if boards := h.Event(id).Boards(); len(boards) != 1000 {
						b.Fatalf("%d boards", len(boards))
					}
				}
			})
		}
	})
}

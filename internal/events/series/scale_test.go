package series_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/app/server"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

// fill adds finished events to the series, each with 30 out of 60 people: copies of a real one's row, with placings of their own.
func (c club) fill(count int) {
	model := *c.Site.Event(c.Evening(JSON{"club_id": c.id}, c.a, c.b)).Row
	details := make([]persons.Details, 60)
	for i := range details {
		details[i].Name = fmt.Sprint("Member ", i)
	}
	err := c.Site.DB.Write(c.Site.T.Context(), func(tx *storage.Tx) error {
		people, err := persons.Add(tx, persons.Keeper{ClubID: c.id}, details...)
		for n := 0; n < count && err == nil; n++ {
			row, placings := model, make([]storage.Placing, 30)
			row.ID, row.ShortCode, row.Entrants = ids.New(), ids.Random(8), len(placings)
			for i := range placings {
				placings[i] = storage.Placing{TournamentID: row.ID, PlayerID: people[(n+7*i)%len(people)].ID, Place: i + 1, Category: "Senior"}
			}
			link := storage.SeriesEvent{SeriesID: strings.TrimPrefix(c.series, "/series/"), TournamentID: row.ID, Weight: float64(1 + n%3)}
			err = errors.Join(tx.Insert(&row), tx.Insert(&link), tx.Insert(placings))
		}
		return err
	})
	if err != nil {
		c.Site.T.Fatal(err)
	}
}

// reader is a second server on the club's database, without background work, so that every query is the caller's.
type reader struct {
	http.Handler
	queries *atomic.Int64
	// paths are the series' addresses, by name.
	paths map[string]string
}

func openReader(t testing.TB, location string) (club, reader) {
	site := apptest.Start(t, location, apptest.FakeTime)
	c := newClub(site, JSON{"preset": "coppa_italia", "best": 20})
	quiet, err := app.Open(t.Context(), site.Config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = quiet.Close() })
	queries, err := quiet.DB.CountQueries()
	if err != nil {
		t.Fatal(err)
	}
	api := "/api/v1" + c.series + "/standings"
	return c, reader{server.Handler(quiet), queries, map[string]string{"page": c.series, "api": api, "csv": api + ".csv"}}
}

// fetch returns the number of queries that an address took.
func (r reader) fetch(t testing.TB, path string) int64 {
	r.queries.Store(0)
	answer := httptest.NewRecorder()
	r.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, path, nil))
	if answer.Code != http.StatusOK || !bytes.Contains(answer.Body.Bytes(), []byte("Member ")) {
		t.Fatalf("%s: %d %.200s", path, answer.Code, answer.Body)
	}
	return r.queries.Load()
}

func TestQueriesDoNotGrowWithTheEvents(t *testing.T) {
	c, r := openReader(t, dbtest.SQLite(t))
	countAfter := func(events int) map[string]int64 {
		c.fill(events)
		counts := map[string]int64{}
		for name, path := range r.paths {
			r.fetch(t, path) // The first page also reads the site's settings.
			counts[name] = r.fetch(t, path)
		}
		return counts
	}
	if few, many := countAfter(2), countAfter(40); few["page"] == 0 || !maps.Equal(few, many) {
		t.Errorf("%v queries for 2 events, %v for 42", few, many)
	}
}

// BenchmarkSeries reads the table of a series of 200 events.
func BenchmarkSeries(b *testing.B) {
	for database, open := range map[string]func(testing.TB) string{"sqlite": dbtest.SQLite, "postgres": dbtest.Postgres} {
		b.Run(database, func(b *testing.B) {
			c, r := openReader(b, open(b))
			c.fill(200)
			for name, path := range r.paths {
				b.Run(name, func(b *testing.B) {
					queries := r.fetch(b, path)
					for b.Loop() {
						queries = r.fetch(b, path)
					}
					b.ReportMetric(float64(queries), "queries/op")
				})
			}
		})
	}
}

package series_test

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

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
			row.ID, row.Entrants = ids.New(), len(placings)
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

func (c club) fetch(path string) {
	answer := httptest.NewRecorder()
	c.Site.Echo.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, path, nil))
	if answer.Code != http.StatusOK || !strings.Contains(answer.Body.String(), "Member ") {
		c.Site.T.Fatalf("%s: %d %.200s", path, answer.Code, answer.Body)
	}
}

func (c club) addresses() map[string]string {
	return map[string]string{"page": c.series, "api": "/api/v1" + c.series + "/standings", "csv": "/api/v1" + c.series + "/standings.csv"}
}

func TestQueriesDoNotGrowWithTheEvents(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	queries, err := site.DB.CountQueries()
	if err != nil {
		t.Fatal(err)
	}
	c := newClub(site, JSON{"preset": "coppa_italia"})
	countAfter := func(events int) map[string]int64 {
		c.fill(events)
		counts := map[string]int64{}
		for name, path := range c.addresses() {
			queries.Store(0)
			c.fetch(path)
			counts[name] = queries.Load()
		}
		return counts
	}
	if few, many := countAfter(2), countAfter(40); few["page"] == 0 || !maps.Equal(few, many) {
		t.Errorf("%v queries for 2 events, %v for 42", few, many)
	}
}

// BenchmarkSeries reads the table of a series of 200 events.
func BenchmarkSeries(b *testing.B) {
	for _, database := range []struct {
		name string
		open func(testing.TB) string
	}{{"sqlite", dbtest.SQLite}, {"postgres", dbtest.Postgres}} {
		b.Run(database.name, func(b *testing.B) {
			site := apptest.Start(b, database.open(b), apptest.FakeTime)
			queries, err := site.DB.CountQueries()
			if err != nil {
				b.Fatal(err)
			}
			c := newClub(site, JSON{"preset": "coppa_italia", "best": 20})
			c.fill(200)
			for name, path := range c.addresses() {
				b.Run(name, func(b *testing.B) {
					c.fetch(path)
					queries.Store(0)
					for b.Loop() {
						c.fetch(path)
					}
					b.ReportMetric(float64(queries.Load())/float64(b.N), "queries/op")
				})
			}
		})
	}
}

package clubs_test

import (
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

func manyMembers(from, to int) string {
	var list strings.Builder
	list.WriteString("Cognome;Nome;Tessera;Categoria;Anno di nascita\n")
	for i := from; i < to; i++ {
		fmt.Fprintf(&list, "Prova%d;Niccolò;%d;B;%d\n", i*7919%10007, 1000+i, 1950+i%70)
	}
	return list.String()
}

// readings are an officer's ways to read a club that has an event.
func (c club) readings() map[string]func() {
	event := c.event(JSON{"club_id": c.id})
	cookie, err := c.Accounts.LoginBrowser(c.T.Context(), accounts.Credentials{Username: "officer", Password: apptest.Password}, accounts.Client{})
	if err != nil {
		c.T.Fatal(err)
	}
	api := func(path string) func() { return func() { c.officer.Get(path).OK() } }
	page := func(path string) func() {
		return func() { // Not by webtest, whose parsing of the page would be timed too.
			request, answer := httptest.NewRequest("GET", c.URL+path, nil), httptest.NewRecorder()
			request.Header.Set("Cookie", accounts.CookieName+"="+cookie)
			if c.Echo.ServeHTTP(answer, request); answer.Code != 200 {
				c.T.Fatalf("%s: status %d", path, answer.Code)
			}
		}
	}
	return map[string]func(){
		"api-club": api(c.path), "api-members": api(c.path + "/members"), "api-search": api(c.path + "/members?q=prova7"),
		"api-export": api(c.path + "/members.csv"),
		"page-club":  page(c.path), "page-members": page(c.path + "/members"), "page-ticks": page(event + "/desk/members"),
	}
}

func TestQueriesDoNotGrowWithTheMembers(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		readings := c.readings()
		queries, err := c.DB.CountQueries()
		if err != nil {
			t.Fatal(err)
		}
		cost := func(name string) int64 {
			before := queries.Load()
			readings[name]()
			return queries.Load() - before
		}
		c.officer.Post(c.path+"/roster", manyMembers(0, 3)).OK()
		few := map[string]int64{}
		for name := range readings {
			few[name] = min(cost(name), cost(name))
		}
		c.officer.Post(c.path+"/roster", manyMembers(3, 120)).OK()
		for name := range readings {
			many := cost(name)
			for try := 0; try < 20 && many > few[name]; try++ { // Background work may add to a count.
				many = cost(name)
			}
			if many > few[name] || many == 0 {
				t.Errorf("%s: 3 members take %d queries, and 120 take %d", name, few[name], many)
			}
		}
	}, apptest.FakeTime)
}

func BenchmarkClubOf2000(b *testing.B) {
	for name, location := range map[string]func(testing.TB) string{"sqlite": dbtest.SQLite, "postgres": dbtest.Postgres} {
		b.Run(name, func(b *testing.B) {
			site := apptest.Start(b, location(b))
			c := club{Site: site, officer: site.Register("officer")}
			c.id, _ = c.officer.NewClub("Test club")
			c.path = "/clubs/" + c.id
			c.officer.Post(c.path+"/roster", manyMembers(0, 2000)).OK()
			if site.DB.Postgres() {
				dbtest.Exec(b, site.Config.Storage.Location, "ANALYZE") // As autovacuum does within a minute.
			}
			for reading, read := range c.readings() {
				b.Run(reading, func(b *testing.B) {
					for b.Loop() {
						read()
					}
				})
			}
		})
	}
}

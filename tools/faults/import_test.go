package faults

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

func TestAnImportThatIsStruckIsWholeOrAbsent(t *testing.T) {
	const (
		people = 1000
		// Each of these counts some rows while an import is at that stage. Ids rise with time.
		journalled = "SELECT count(*) FROM pieces WHERE change_id > 'EVENT'"
		decided    = "SELECT count(*) FROM decided_changes"
		writing    = "SELECT count(*) FROM pg_locks WHERE relation = 'people'::regclass AND mode = 'RowExclusiveLock'"
	)
	eachCluster(t, func(t *testing.T, c *cluster) {
		ctx, db, arbiter := t.Context(), dbtest.Open(t, c.location), c.register("test-arbiter", nil).at(c.servers[0].URL())
		count := func(query string) (n int) {
			c.must(db.QueryRow(query).Scan(&n))
			return n
		}
		kill := func() {
			c.servers[0].Kill()
			c.must(c.servers[0].Start())
		}
		fill := func() {
			defer c.fillDisk()()
			time.Sleep(500 * time.Millisecond)
		}
		type blow struct {
			name, stage string
			strike      func()
		}
		blows := []blow{{"kill -9", journalled, kill}, {"kill -9", decided, kill}}
		if c.postgres != nil {
			blows = []blow{{"kill -9", writing, kill}}
		} else if canFillDisk {
			blows = append([]blow{{"a full disk", decided, fill}, {"a full disk", journalled, fill}}, blows...)
		}

		for i, b := range blows {
			var event events.Tournament
			arbiter.call(ctx, http.MethodPost, "/tournaments", object{"name": "Test", "format": "swiss", "rounds": 2, "over_the_board": true}, &event)
			path, roster := "/tournaments/"+event.ID, []byte("name")
			for person := range people {
				roster = fmt.Appendf(roster, "\nTest Guest%d-%d", i, person)
			}
			reached := strings.ReplaceAll(b.stage, "EVENT", event.ID)
			answered := make(chan int, 1)
			go func() {
				status, _ := arbiter.try(ctx, http.MethodPost, path+"/roster", roster, nil)
				answered <- status
			}()
			for count(reached) == 0 && len(answered) == 0 {
				time.Sleep(time.Millisecond)
			}
			b.strike()
			status := <-answered

			arbiter.call(ctx, http.MethodGet, path, nil, &event)
			entries, made := count("SELECT count(*) FROM entries")-i*people, count("SELECT count(*) FROM people")-i*people
			t.Logf("%s at %q: status %d, %d entered", b.name, b.stage, status, entries)
			owed := status == http.StatusOK || b.stage == decided
			if entries != event.Entrants || entries != made || entries != people && (entries != 0 || owed) {
				t.Fatalf("%s: status %d, with %d entrants shown, %d entries and %d people", b.name, status, event.Entrants, entries, made)
			}
			arbiter.call(ctx, http.MethodPost, path+"/roster", roster, nil)
			if all := count("SELECT count(*) FROM people"); all != (i+1)*people || count("SELECT count(*) FROM entries") != all {
				t.Fatalf("%s: sending the roster again leaves %d people", b.name, all-i*people)
			}
		}
	})
}

package faults

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/storage"
)

var (
	faultCount = flag.Int("faults", 0, "faults to strike; by default one of each kind")
	seed       = flag.Uint64("seed", 1, "seed of the order of faults")
)

const (
	fieldSize = 5
	// A long outage comes once in this many faults.
	blackoutEvery = 25
)

// Each fault may cost a player under 2 s, which is less than an outage. The increment makes up for it.
var clock = object{"initial_seconds": 15, "increment_seconds": 1}

var formats = []object{
	{"format": "single_elimination"}, {"format": "swiss", "rounds": 3}, {"format": "double_elimination"}, {"format": "round_robin"},
}

func TestTournamentsSurviveFaults(t *testing.T) {
	eachCluster(t, func(t *testing.T, c *cluster) {
		t.Parallel()
		playing, stop := context.WithTimeout(t.Context(), 5*time.Minute+time.Duration(*faultCount)*15*time.Second)
		var players, organisers sync.WaitGroup
		defer players.Wait()
		defer organisers.Wait()
		defer stop()
		book := &ledger{}
		var calm atomic.Bool
		// organise runs one event after another until the faults are over.
		organise := func(run func(n int)) {
			organisers.Go(func() {
				for n := 0; n == 0 || !calm.Load() && playing.Err() == nil; n++ {
					if run(n); t.Failed() {
						stop()
					}
				}
			})
		}
		d := c.openDesk(book)
		organise(func(int) { d.runEvent(playing, deskPace, func(enter func()) { enter() }) })
		events := make([][]string, 2)
		for club := range events {
			field := make([]*player, fieldSize)
			for i := range field {
				field[i] = c.register(fmt.Sprintf("test-%d-%d", club, i), book)
				players.Go(func() { field[i].play(playing) })
			}
			organise(func(n int) { events[club] = append(events[club], runOnlineEvent(playing, field, club+n)) })
		}
		struck := strike(playing, c, d)
		calm.Store(true)
		organisers.Wait()
		stop()
		players.Wait()
		if t.Failed() {
			return
		}

		db := must[*storage.DB](t)(storage.Open(t.Context(), storage.Options{Location: c.location}))
		defer db.Close()
		online, count := slices.Concat(events...), tally{}
		games := auditPlay(t, db.Read(t.Context()), book, online, count)
		auditDesk(t, db.Read(t.Context()), book, count)
		if book.turn() > 0 && count["entries"][undone] == 0 {
			t.Error("no rewind undid anything")
		}
		t.Logf("%d online events of %d games, and %d events at the desk\n%s\n%s",
			len(online), games, len(book.shown)/len(c.servers), faultTable(struck), count)
	})
}

// strike strikes every kind of fault in turn, each while moves are being made.
func strike(ctx context.Context, c *cluster, d *desk) map[string]int {
	random := rand.New(rand.NewPCG(*seed, 0))
	faults, struck := c.faults(ctx, random, d), map[string]int{}
	var due []fault
	for n := range cmp.Or(*faultCount, 1+len(faults)) {
		for enough := d.book.moveCount() + 10 + random.IntN(30); d.book.moveCount() < enough && ctx.Err() == nil; {
			time.Sleep(10 * time.Millisecond)
		}
		if ctx.Err() != nil {
			break
		}
		if n%blackoutEvery == 0 {
			ofDatabase := c.postgres != nil && n/blackoutEvery%2 == 0
			c.blackout(ofDatabase)
			struck[map[bool]string{true: "18 s without the database", false: "18 s without any server"}[ofDatabase]]++
			continue
		}
		if len(due) == 0 {
			due = slices.Clone(faults)
			random.Shuffle(len(due), func(i, j int) { due[i], due[j] = due[j], due[i] })
		}
		due[0].strike(random.IntN(len(c.servers)))
		struck[due[0].name]++
		due = due[1:]
	}
	return struck
}

func faultTable(struck map[string]int) string {
	table := "| Fault | Times |\n| --- | --- |\n"
	for _, name := range slices.Sorted(maps.Keys(struck)) {
		table += fmt.Sprintf("| %s | %d |\n", name, struck[name])
	}
	return table
}

// runOnlineEvent runs a tournament to its end, and returns its id. Rewinds undo its games, but not its start or its end.
func runOnlineEvent(ctx context.Context, field []*player, n int) string {
	organiser := field[0]
	plan := object{"name": fmt.Sprint("Test event ", n), "rules": object{"wins": 1, "max_games": 1, "clock": clock}}
	maps.Copy(plan, formats[n%len(formats)])
	var event struct{ ID, Status string }
	organiser.book.betweenRewinds(func() {
		if status := organiser.call(ctx, http.MethodPost, "/tournaments", plan, &event); status != http.StatusCreated {
			organiser.t.Errorf("creating %v was answered %d", plan, status)
			return
		}
		for _, entrant := range field {
			entrant.call(ctx, http.MethodPost, "/tournaments/"+event.ID+"/entries", nil, nil)
		}
		organiser.call(ctx, http.MethodPost, "/tournaments/"+event.ID+"/start", nil, nil)
	})
	for event.ID != "" && event.Status != "finished" {
		if time.Sleep(200 * time.Millisecond); ctx.Err() != nil {
			organiser.t.Errorf("the event %v is stuck as %q", plan, event.Status)
			break
		}
		organiser.book.betweenRewinds(func() { organiser.call(ctx, http.MethodGet, "/tournaments/"+event.ID, nil, &event) })
	}
	return event.ID
}

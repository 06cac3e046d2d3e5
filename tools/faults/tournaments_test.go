package faults

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"testing"
	"time"
)

var (
	faultCount = flag.Int("faults", 7, "faults to strike, one of them a long outage")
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
		playing, stop := context.WithTimeout(t.Context(), 3*time.Minute+time.Duration(*faultCount)*10*time.Second)
		var players, organisers sync.WaitGroup
		defer players.Wait()
		defer stop()
		moves, calm := &ledger{}, make(chan struct{})
		events := make([][]string, 2)
		for club := range events {
			field := make([]*player, fieldSize)
			for i := range field {
				field[i] = c.register(fmt.Sprintf("test-%d-%d", club, i), moves)
				players.Go(func() { field[i].play(playing) })
			}
			organisers.Go(func() {
				if events[club] = runEvents(playing, field, club, calm); t.Failed() {
					stop()
				}
			})
		}
		struck := strike(playing, c, moves)
		close(calm)
		organisers.Wait()
		stop()
		players.Wait()
		if t.Failed() {
			return
		}
		games := audit(t, c.location, moves, append(events[0], events[1]...))
		t.Logf("faults %v; %d events, %d games, %d acknowledged moves", struck, len(events[0])+len(events[1]), games, moves.size())
	})
}

// strike strikes every kind of fault in turn, each while moves are being made.
func strike(ctx context.Context, c *cluster, moves *ledger) map[string]int {
	random := rand.New(rand.NewPCG(*seed, 0))
	faults, struck := c.faults(random), map[string]int{}
	for n := 0; n < *faultCount && ctx.Err() == nil; n++ {
		for enough := moves.size() + 10 + random.IntN(30); moves.size() < enough && ctx.Err() == nil; {
			time.Sleep(10 * time.Millisecond)
		}
		if n%blackoutEvery == 0 {
			ofDatabase := c.postgres != nil && n/blackoutEvery%2 == 0
			c.blackout(ofDatabase)
			struck[map[bool]string{true: "18 s without the database", false: "18 s without any server"}[ofDatabase]]++
			continue
		}
		if n%len(faults) == 1 {
			random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
		}
		next := faults[n%len(faults)]
		next.strike(random.IntN(len(c.servers)))
		struck[next.name]++
	}
	return struck
}

// runEvents runs one tournament after another until the faults are over, and returns their ids.
func runEvents(ctx context.Context, field []*player, club int, calm <-chan struct{}) (ids []string) {
	organiser := field[0]
	for n := club; ; n++ {
		plan := object{"name": fmt.Sprint("Test event ", n), "rules": object{"wins": 1, "max_games": 1, "clock": clock}}
		for name, value := range formats[n%len(formats)] {
			plan[name] = value
		}
		var event struct{ ID, Status string }
		if status := organiser.call(ctx, http.MethodPost, "/tournaments", plan, &event); status != http.StatusCreated {
			organiser.t.Errorf("creating %v was answered %d", plan, status)
			return ids
		}
		ids = append(ids, event.ID)
		for _, entrant := range field {
			entrant.call(ctx, http.MethodPost, "/tournaments/"+event.ID+"/entries", nil, nil)
		}
		organiser.call(ctx, http.MethodPost, "/tournaments/"+event.ID+"/start", nil, nil)
		for event.Status != "finished" {
			if time.Sleep(200 * time.Millisecond); ctx.Err() != nil {
				organiser.t.Errorf("the event %v is stuck as %q", plan, event.Status)
				return ids
			}
			organiser.call(ctx, http.MethodGet, "/tournaments/"+event.ID, nil, &event)
		}
		select {
		case <-calm:
			return ids
		default:
		}
	}
}

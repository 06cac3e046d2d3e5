package faults

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

const (
	// The members enter in two waves, those of each at once.
	wave     = 4
	deskPace = 150 * time.Millisecond
)

// desk runs events over the board. It sends each act once, so that the audit can hold the answer to it.
type desk struct {
	*cluster
	book    *ledger
	arbiter *player
	members []*player
	serial  atomic.Int64
}

// act is an entry, a desk act or a typed result.
type act struct {
	kind, eventID string
	// entrant is the handle of someone who entered by themselves. Other acts have a text of their own in the log.
	entrant, text string
	matchID       string
	outcome       tournament.Outcome
	fate          fate
}

// shownEvent is a finished event as one server showed it.
type shownEvent struct {
	id       string
	entries  paging.List[events.Entry]
	pairings []events.Pairing
}

func (c *cluster) openDesk(book *ledger) *desk {
	d := &desk{cluster: c, book: book, arbiter: c.register("desk-arbiter", book)}
	for i := range 2 * wave {
		d.members = append(d.members, c.register(fmt.Sprint("desk-member-", i), book))
	}
	return d
}

// runEvent runs a Swiss to its end. The first wave enters when around lets it.
func (d *desk) runEvent(ctx context.Context, pace time.Duration, around func(enter func())) {
	var event events.Tournament
	plan := object{"name": "Test desk", "format": "swiss", "rounds": 2, "over_the_board": true}
	d.book.betweenRewinds(func() { d.arbiter.call(ctx, http.MethodPost, "/tournaments", plan, &event) })
	if event.ID == "" {
		d.t.Errorf("%v could not be created", plan)
		return
	}
	path := "/tournaments/" + event.ID
	around(func() {
		d.enter(ctx, event.ID, d.members[:wave])
		d.show(ctx, event.ID) // So that each server holds what there is now.
	})
	d.arbiter.call(ctx, http.MethodGet, path, nil, nil)
	d.enter(ctx, event.ID, d.members[wave:])
	for finished := false; !finished && !d.t.Failed(); time.Sleep(pace) {
		if status := d.arbiter.call(ctx, http.MethodGet, path, nil, &event); status != http.StatusOK {
			d.t.Errorf("the desk's event %s is stuck as %q, and was answered %d", event.ID, event.Status, status)
		} else if event.Status != storage.Finished {
			d.step(ctx, event)
		} else {
			finished = d.recordIfFinished(ctx, event.ID)
		}
	}
}

func (d *desk) enter(ctx context.Context, eventID string, members []*player) {
	var entering sync.WaitGroup
	for _, member := range members {
		entering.Go(func() {
			d.send(ctx, member, act{kind: "entries", eventID: eventID, entrant: member.username}, "/entries", nil)
		})
	}
	entering.Wait()
}

// step does one thing that the event needs, or that an arbiter might do meanwhile.
func (d *desk) step(ctx context.Context, event events.Tournament) {
	next := act{kind: "desk acts", eventID: event.ID, text: fmt.Sprint("Test act ", d.serial.Add(1))}
	switch chance := rand.IntN(10); {
	case event.Status == storage.Paused:
		d.send(ctx, d.arbiter, next, "/resume", object{"reason": next.text})
	case chance == 0:
		d.send(ctx, d.arbiter, next, "/announcements", object{"text": next.text})
	case event.Status == storage.Pending && (event.Entrants < wave || chance < 5):
		d.send(ctx, d.arbiter, next, "/entrants", object{"name": fmt.Sprint("Test Guest ", d.serial.Add(1)), "reason": next.text})
	case event.Status == storage.Pending:
		// A rewind between the count and the start could leave too few for two rounds.
		d.book.betweenRewinds(func() {
			if d.arbiter.call(ctx, http.MethodGet, "/tournaments/"+event.ID, nil, &event); event.Entrants >= wave {
				d.arbiter.call(ctx, http.MethodPost, "/tournaments/"+event.ID+"/start", nil, nil)
			}
		})
	case chance == 1:
		d.send(ctx, d.arbiter, next, "/pause", object{"reason": next.text})
	default:
		var boards paging.List[events.Pairing]
		if d.arbiter.call(ctx, http.MethodGet, "/tournaments/"+event.ID+"/boards", nil, &boards); len(boards.Items) > 0 {
			next.kind, next.matchID = "typed results", boards.Items[rand.IntN(len(boards.Items))].MatchID
			next.outcome = []tournament.Outcome{tournament.FirstWins, tournament.SecondWins}[chance%2]
			d.send(ctx, d.arbiter, next, "/matches/"+next.matchID+"/result", object{"outcome": next.outcome, "reason": next.text})
		}
	}
}

func (d *desk) send(ctx context.Context, author *player, a act, path string, body any) {
	sent := d.book.turn()
	switch status, _ := author.try(ctx, http.MethodPost, "/tournaments/"+a.eventID+path, body, nil); {
	case status == 0, status == http.StatusServiceUnavailable && d.postgres != nil:
		a.fate = unknown
	case status < http.StatusMultipleChoices:
		a.fate = d.book.acknowledged(sent)
	default:
		a.fate = refused
	}
	record(d.book, &d.book.acts, a)
}

// show has every server read an event, if it can.
func (d *desk) show(ctx context.Context, eventID string) {
	for _, server := range d.servers {
		d.arbiter.at(server.URL()).try(ctx, http.MethodGet, "/tournaments/"+eventID, nil, nil)
	}
}

// recordIfFinished keeps what each server shows of an event, once no rewind can reopen it.
func (d *desk) recordIfFinished(ctx context.Context, eventID string) (finished bool) {
	path := "/tournaments/" + eventID
	d.book.betweenRewinds(func() {
		var event events.Tournament
		d.arbiter.call(ctx, http.MethodGet, path, nil, &event)
		finished = event.Status == storage.Finished
	})
	for i := 0; finished && i < len(d.servers); i++ {
		reader, shown := d.arbiter.at(d.servers[i].URL()), shownEvent{id: eventID}
		reader.call(ctx, http.MethodGet, path+"/entries", nil, &shown.entries)
		for _, number := range []string{"1", "2"} {
			var round events.Round
			reader.call(ctx, http.MethodGet, path+"/rounds/"+string(tournament.StageRounds)+"/"+number, nil, &round)
			shown.pairings = append(shown.pairings, round.Pairings...)
		}
		record(d.book, &d.book.shown, shown)
	}
	return finished
}

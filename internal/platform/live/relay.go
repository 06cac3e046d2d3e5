package live

import (
	"context"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
)

const (
	// relayPace lets hints gather, so that many share one NOTIFY.
	relayPace     = 10 * time.Millisecond
	relistenAfter = 500 * time.Millisecond
)

// everything is the hint that hints were lost.
var everything = address{kind: "*"}

// relay carries hints between the processes that share a PostgreSQL. A
// notification is the sender's name, then a line "VERSION KIND KEY" for each hint.
type relay struct {
	hub  *Hub
	name string
	wake chan struct{}

	mu      sync.Mutex
	waiting map[address]int64
}

func newRelay(hub *Hub) *relay {
	return &relay{hub: hub, name: ids.Random(8), wake: make(chan struct{}, 1), waiting: map[address]int64{}}
}

func (r *relay) send(at address, version int64) {
	if !r.hub.db.Postgres() {
		return
	}
	r.mu.Lock()
	if earlier, queued := r.waiting[at]; !queued || earlier != 0 {
		r.waiting[at] = version
	}
	r.mu.Unlock()
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// Relay exchanges hints with the other processes until ctx ends. Its connection also shows whether PostgreSQL answers at all.
func (h *Hub) Relay(ctx context.Context) {
	if !h.db.Postgres() {
		return
	}
	var listening sync.WaitGroup
	defer listening.Wait()
	listening.Go(func() { h.relay.listen(ctx) })
	listening.Go(func() { h.db.WatchForFreezes(ctx) })
	for {
		select {
		case <-ctx.Done():
			return
		case <-h.relay.wake:
		}
		if h.Flush(ctx) != nil {
			h.relay.send(everything, 0)
			sleep(ctx, relistenAfter)
		}
		time.Sleep(relayPace)
	}
}

// Flush sends the hints that are waiting. A command calls it before it exits.
func (h *Hub) Flush(ctx context.Context) error {
	r := h.relay
	r.mu.Lock()
	hints := r.waiting
	r.waiting = map[address]int64{}
	r.mu.Unlock()

	payload := []byte(r.name)
	for at, version := range hints {
		line := "\n" + strconv.FormatInt(version, 10) + " " + at.kind + " " + at.key
		if len(payload)+len(line) > storage.MaxNotification {
			if err := h.db.Notify(ctx, string(payload)); err != nil {
				return err
			}
			payload = payload[:len(r.name)]
		}
		payload = append(payload, line...)
	}
	if len(hints) == 0 {
		return nil
	}
	return h.db.Notify(ctx, string(payload))
}

func (r *relay) listen(ctx context.Context) {
	for ctx.Err() == nil {
		heard := false
		err := r.hub.db.Listen(ctx, func() { heard = true; r.hub.reloadUnversioned() }, r.receive)
		if heard && ctx.Err() == nil {
			r.hub.log.Warn("the connection for notifications was lost; reconnecting", "error", err)
		}
		sleep(ctx, relistenAfter)
	}
}

func (r *relay) receive(payload string) {
	sender, lines, _ := strings.Cut(payload, "\n")
	if sender == r.name {
		return
	}
	for line := range strings.SplitSeq(lines, "\n") {
		number, rest, _ := strings.Cut(line, " ")
		kind, key, _ := strings.Cut(rest, " ")
		version, _ := strconv.ParseInt(number, 10, 64)
		if at := (address{kind, key}); at == everything {
			r.hub.reloadUnversioned()
		} else {
			r.hub.hint(at, version)
		}
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

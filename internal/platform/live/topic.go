package live

import (
	"context"
	"crypto/sha256"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/workers"
	"github.com/damiera/damiera/internal/storage"
)

const (
	loadTimeout = 10 * time.Second
	retryAfter  = time.Second
)

// topic is something that at least one client of this process subscribes to.
type topic struct {
	address
	name   string
	hub    *Hub
	era    storage.Era
	source *Source
	// tournamentID is that of the tournament which may come to hide it, or empty.
	tournamentID string

	mu sync.Mutex
	// sent is the edition that each subscriber has. An edition is the version
	// or, where there is none, a count of the different snapshots.
	sent    map[*Client]int64
	edition int64
	// unversioned is the hash of the last frame of a topic without versions.
	unversioned    [sha256.Size]byte
	stale, loading bool
}

func (t *topic) add(client *Client) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.sent[client] = 0
}

func (t *topic) remove(client *Client) (remaining int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.sent, client)
	return len(t.sent)
}

func (t *topic) version() int64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.edition
}

// refresh has the topic loaded again, unless it is at a given version already.
func (t *topic) refresh(version int64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if version != 0 && version <= t.edition {
		return
	}
	t.stale = true
	if !t.loading {
		t.loading = true
		workers.Go(t.loadWhileStale)
	}
}

// loadWhileStale is the topic's only loader, so a burst of hints costs few loads.
func (t *topic) loadWhileStale() {
	for t.takeStale() {
		began := time.Now()
		snapshot, err := t.load()
		switch {
		case err == nil:
			t.deliver(snapshot)
			time.Sleep(t.source.Pace - time.Since(began))
		case fault.From(err).Kind == fault.KindUnavailable:
			time.Sleep(retryAfter)
			t.refresh(0)
		default:
			t.fail(err)
		}
	}
}

func (t *topic) takeStale() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.loading = t.stale && len(t.sent) > 0
	t.stale = false
	return t.loading
}

func (t *topic) load() (snapshot Snapshot, err error) {
	t.hub.loads <- struct{}{}
	ctx, cancel := context.WithTimeout(context.Background(), loadTimeout)
	defer func() {
		cancel()
		<-t.hub.loads
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if snapshot, err = t.source.Load(ctx, t.key); err == nil && t.source.Subject == storage.TournamentSubject {
		err = t.hub.screen(ctx, t) // This may be the version that made it private.
	}
	return snapshot, err
}

func (t *topic) deliver(snapshot Snapshot) {
	if t.source.convert != nil {
		snapshot.Data = t.source.convert(snapshot.Data)
	}
	f, err := newFrame(Message{Type: "snapshot", Topic: t.name, Version: snapshot.Version, Data: snapshot.Data})
	if err != nil {
		t.fail(err)
		return
	}
	defer f.release()
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case snapshot.Version == 0:
		if hash := sha256.Sum256(f.bytes()); hash != t.unversioned {
			t.unversioned = hash
			t.edition++
		}
	case snapshot.Version < t.edition:
		return
	default:
		t.edition = snapshot.Version
	}
	for client, has := range t.sent {
		if has < t.edition {
			t.sent[client] = t.edition
			client.enqueue(f)
		}
	}
}

// fail answers those who have had no snapshot yet.
func (t *topic) fail(err error) {
	if fault.From(err).Kind == fault.KindInternal {
		t.hub.log.Error("a topic could not be loaded", "topic", t.name, "error", err)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for client, has := range t.sent {
		if has == 0 {
			client.Refuse("", t.name, err)
			delete(t.sent, client)
		}
	}
}

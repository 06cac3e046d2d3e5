// Package presence knows who is online, on this process and on the others.
package presence

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/live"
	"github.com/damiera/damiera/internal/storage"
)

const (
	flushEvery = time.Second
	// lingerFlushes keeps a player online while their browser goes from page to page.
	lingerFlushes = 3
	nodeTimeout   = 10 * time.Second
	// A player's requests are written as a sighting no more often than this.
	sightingEvery = 30 * time.Second
)

// Status is the snapshot of the topic presence:PLAYER_ID.
type Status struct {
	Online bool `json:"online"`
}

// Tracker counts this process's sockets, and writes what changed once a second.
type Tracker struct {
	*core.Core
	nodeID string

	mu      sync.Mutex
	sockets map[string]int
	leaving map[string]int
	// sighted is true for a sighting still to be written.
	sighted      map[string]bool
	sightedSince instant.Wall

	flushing sync.Mutex
	stored   map[string]bool
	storedIn storage.Era
}

// New returns the tracker of this process.
func New(c *core.Core) *Tracker {
	t := &Tracker{
		Core: c, nodeID: ids.New(),
		sockets: map[string]int{}, leaving: map[string]int{}, sighted: map[string]bool{}, stored: map[string]bool{},
	}
	c.OnErase(func(tx *storage.Tx, playerID string) error { return tx.ErasePersonalData(playerID, "sightings") })
	c.Sweep("presence", flushEvery, t.flush)
	c.Hub.Serve(core.PresenceTopic, live.Source{Load: t.snapshot})
	return t
}

// Connect marks a player as online until the returned function is called.
func (t *Tracker) Connect(playerID string) (disconnect func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.sockets[playerID]++
	delete(t.leaving, playerID)
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.sockets[playerID]--; t.sockets[playerID] == 0 {
			t.leaving[playerID] = lingerFlushes
		}
	}
}

// Seen notes that a player made a request.
func (t *Tracker) Seen(playerID string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, noted := t.sighted[playerID]; !noted {
		t.sighted[playerID] = true
	}
}

func (t *Tracker) snapshot(ctx context.Context, playerID string) (live.Snapshot, error) {
	online, _, err := t.DB.Read(ctx).Whereabouts(playerID)
	return live.Snapshot{Data: Status{Online: online}}, err
}

// changes returns how the present differs from what is stored.
func (t *Tracker) changes() (came, left, sighted []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for playerID := range t.leaving {
		if t.leaving[playerID]--; t.leaving[playerID] == 0 {
			delete(t.leaving, playerID)
			delete(t.sockets, playerID)
		}
	}
	for playerID := range t.sockets {
		if !t.stored[playerID] {
			came = append(came, playerID)
		}
	}
	for playerID := range t.stored {
		if _, here := t.sockets[playerID]; !here {
			left = append(left, playerID)
		}
	}
	for playerID, due := range t.sighted {
		if due {
			sighted = append(sighted, playerID)
			t.sighted[playerID] = false
		}
	}
	if now := t.DB.Estimate().Wall; now.Sub(t.sightedSince) > sightingEvery {
		clear(t.sighted)
		t.sightedSince = now
	}
	return came, left, sighted
}

func (t *Tracker) flush(ctx context.Context) error {
	t.flushing.Lock()
	defer t.flushing.Unlock()
	came, left, sighted := t.changes()
	var era storage.Era
	err := t.DB.Write(ctx, func(tx *storage.Tx) error {
		// A database that went back holds the connections of another time.
		if era = tx.Era(); era != t.storedIn {
			if _, err := tx.DropNode(t.nodeID); err != nil {
				return err
			}
		}
		known, err := tx.TouchNode(t.nodeID)
		if err != nil {
			return err
		}
		if !known {
			// Another process took this one for dead, and dropped its connections.
			came = slices.DeleteFunc(slices.AppendSeq(came, maps.Keys(t.stored)),
				func(playerID string) bool { return slices.Contains(left, playerID) })
		}
		if err := tx.SetConnections(t.nodeID, came, left); err != nil {
			return err
		}
		orphans, err := t.dropSilentNodes(tx)
		if err != nil {
			return err
		}
		changed := slices.Concat(came, left, orphans)
		for _, playerID := range changed {
			t.Hub.ChangedBy(tx, core.PresenceTopic, playerID)
		}
		if len(changed) > 0 {
			t.Hub.ChangedBy(tx, core.LobbyTopic, "")
		}
		return tx.RecordSightings(slices.Concat(sighted, left, orphans))
	})
	if err != nil {
		return err
	}
	t.storedIn = era
	for _, playerID := range came {
		t.stored[playerID] = true
	}
	for _, playerID := range left {
		delete(t.stored, playerID)
	}
	return nil
}

// dropSilentNodes clears up after processes that died, and returns their players.
func (t *Tracker) dropSilentNodes(tx *storage.Tx) (orphans []string, err error) {
	silent, err := tx.SilentNodes(tx.Now.Wall.Add(-nodeTimeout))
	if err != nil || len(silent) == 0 {
		return nil, err
	}
	for _, nodeID := range silent {
		playerIDs, err := tx.DropNode(nodeID)
		if err != nil {
			return nil, err
		}
		orphans = append(orphans, playerIDs...)
	}
	// They may have died between a commit and its hint.
	tx.AfterCommit(t.Hub.HintsLost)
	return orphans, nil
}

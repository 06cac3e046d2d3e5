package notifications

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/notifydb"
)

const (
	flushLooksEvery = time.Second
	// recountFlushes is how often the stored looks are counted, to find that some were lost.
	recountFlushes = 10
	maxPageLength  = 200
)

// notifiedAreas begin the paths of the pages that notifications are about.
var notifiedAreas = []string{"games", "matches", "challenges", "tournaments"}

// Looks knows which pages the sockets of this process have in view, and writes what changed once a second.
type Looks struct {
	db     *storage.DB
	nodeID string

	mu      sync.Mutex
	inView  map[*Viewport]notifydb.Look
	changed bool

	flushing sync.Mutex
	flushes  int
	stored   map[notifydb.Look]bool
	storedIn storage.Era
}

// Viewport is what one socket shows.
type Viewport struct {
	looks *Looks
	actor auth.Actor
}

func newLooks(c *core.Core, nodeID string) *Looks {
	l := &Looks{db: c.DB, nodeID: nodeID, inView: map[*Viewport]notifydb.Look{}}
	c.Sweep("looks", flushLooksEvery, l.flush)
	return l
}

// Open returns a viewport that shows nothing. Close it with its socket.
func (l *Looks) Open(actor auth.Actor) *Viewport { return &Viewport{looks: l, actor: actor} }

// pageOf counts a path below a game's or a tournament's as that. It is empty for one that no notification is about.
func pageOf(path string) string {
	segments := strings.Split(path, "/")
	if len(segments) < 2 || segments[0] != "" || !slices.Contains(notifiedAreas, segments[1]) {
		return ""
	}
	return strings.Join(segments[:min(len(segments), 3)], "/")
}

// Show says which path is in view, or with "" that none is.
func (v *Viewport) Show(path string) error {
	if err := fault.CheckLine("page", path, 0, maxPageLength); err != nil {
		return err
	}
	page := pageOf(path)
	if !v.actor.SignedIn() || page == "" {
		v.Close()
		return nil
	}
	l := v.looks
	l.mu.Lock()
	defer l.mu.Unlock()
	l.inView[v], l.changed = notifydb.Look{PlayerID: v.actor.PlayerID, Page: page, NodeID: l.nodeID}, true
	return nil
}

// Close says that nothing is in view.
func (v *Viewport) Close() {
	l := v.looks
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, shown := l.inView[v]; shown {
		delete(l.inView, v)
		l.changed = true
	}
}

// present returns what is in view, or nil if that is as last time and need not be written anyway.
func (l *Looks) present(anyway bool) map[notifydb.Look]bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.changed && !anyway {
		return nil
	}
	l.changed = false
	present := make(map[notifydb.Look]bool, len(l.inView))
	for _, look := range l.inView {
		present[look] = true
	}
	return present
}

// lost reports whether the database may not hold what was stored: it went back, a write failed, or
// this process was taken for dead.
func (l *Looks) lost(ctx context.Context) (bool, error) {
	if l.flushes++; l.stored == nil || l.storedIn != l.db.Era() {
		return true, nil
	}
	if len(l.stored) == 0 || l.flushes%recountFlushes != 0 {
		return false, nil
	}
	count, err := notifydb.CountLooks(l.db.Read(ctx), l.nodeID)
	return count != len(l.stored), err
}

func (l *Looks) flush(ctx context.Context) error {
	l.flushing.Lock()
	defer l.flushing.Unlock()
	afresh, err := l.lost(ctx)
	if err != nil {
		return err
	}
	present := l.present(afresh)
	if present == nil {
		return nil
	}
	if afresh {
		clear(l.stored)
	}
	began, ended := missingFrom(l.stored, present), missingFrom(present, l.stored)
	lookers := make([]string, len(began))
	for i, look := range began {
		lookers[i] = look.PlayerID
	}
	l.stored = nil
	err = l.db.Write(ctx, func(tx *storage.Tx) error {
		if afresh {
			l.storedIn = tx.Era()
			if err := notifydb.ClearLooks(tx, l.nodeID); err != nil {
				return err
			}
		}
		if err := notifydb.SetLooks(tx, began, ended); err != nil {
			return err
		}
		return notifydb.DropSeen(tx, lookers)
	})
	if err == nil {
		l.stored = present
	}
	return err
}

func missingFrom(some, all map[notifydb.Look]bool) []notifydb.Look {
	return slices.DeleteFunc(slices.Collect(maps.Keys(all)), func(look notifydb.Look) bool { return some[look] })
}

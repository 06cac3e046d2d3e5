package events

import (
	"sync"

	"github.com/damiera/damiera/internal/storage"
)

// maxCachedRows bounds the entries and pairings that a process keeps.
const maxCachedRows = 200_000

// cache keeps the latest committed state of the tournaments in use. The database
// stays the only truth: every use starts from the stored version.
type cache struct {
	mu     sync.Mutex
	states map[string]*state
	rows   int
}

// load returns the state at the version of row, reading only what has changed
// since the cached one. The reader must see one moment, or hold the row's lock.
func (c *cache) load(r storage.Reader, row *storage.Tournament) (*state, error) {
	known, since := c.get(row.ID), int64(0)
	switch {
	case known == nil || !r.Trusts(known.era) || known.row.Version > row.Version:
		known = &state{}
	case known.row.Version == row.Version:
		return known, nil
	default:
		since = known.row.Version
	}
	t, err := termsOf(row)
	if err != nil {
		return nil, err
	}
	entries, err := r.EntriesSince(row.ID, since)
	if err != nil {
		return nil, err
	}
	pairings, err := r.PairingsSince(row.ID, since, t.isLeague())
	if err != nil {
		return nil, err
	}
	next := known.with(entries, pairings)
	for _, p := range pairings {
		// One copy of each id saves memory, and keeps the standings' lookups in the processor's cache.
		if p.FirstID = next.entry(p.FirstID).PlayerID; p.SecondID != "" {
			p.SecondID = next.entry(p.SecondID).PlayerID
		}
	}
	next.row, next.terms, next.era = row, t, r.Era()
	r.WhenCommitted(func() { c.put(next) })
	return next, nil
}

func (c *cache) get(id string) *state {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.states[id]
}

func (c *cache) put(s *state) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.states == nil {
		c.states = map[string]*state{}
	}
	if old := c.states[s.row.ID]; old != nil {
		if old.era > s.era || old.era == s.era && old.row.Version >= s.row.Version {
			return
		}
		c.drop(old)
	}
	// Map order makes this a random eviction, which is enough for so rare a case.
	for _, other := range c.states {
		if c.rows+s.weight() <= maxCachedRows {
			break
		}
		c.drop(other)
	}
	c.states[s.row.ID] = s
	c.rows += s.weight()
}

func (c *cache) drop(s *state) {
	delete(c.states, s.row.ID)
	c.rows -= s.weight()
}

// weight counts the tournament's own row as a hundred small ones.
func (s *state) weight() int { return 100 + len(s.entries) + len(s.pairings) }

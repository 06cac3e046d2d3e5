package state

import (
	"cmp"
	"context"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/damiera/damiera/internal/storage"
)

// What a process keeps: so many tournaments, with so many entries and pairings in all.
const (
	maxCachedStates = 2000
	maxCachedRows   = 200_000
)

// Store reads tournaments, and keeps the latest committed state of those in use.
// The database stays the only truth: every use starts from the stored version.
type Store struct {
	db *storage.DB
	mu sync.Mutex
	// As an interface, the cache is not compiled again in each package that imports this one.
	states simplelru.LRUCache[string, *State]
	rows   int
}

// NewStore returns a store that holds nothing yet.
func NewStore(db *storage.DB) *Store {
	s := &Store{db: db}
	s.states, _ = simplelru.NewLRU(maxCachedStates, func(_ string, old *State) { s.rows -= old.size() }) // The size is valid.
	db.OnRewind(s.Forget)
	return s
}

// Read returns a tournament's stored state, and the open matches that are not simply being played at the score that it has.
func (s *Store) Read(r storage.Reader, id string) (*State, []storage.MatchProgress, error) {
	row, err := r.Tournament(id)
	if err != nil {
		return nil, nil, err
	}
	stored, err := s.Load(r, row)
	if err != nil || !stored.Started() || row.Status.Over() {
		return stored, nil, err
	}
	matches, err := r.OpenPairingMatches(id)
	return stored, matches, err
}

// Warm loads a tournament unless it is kept. A first load can be long, and must
// not hold up SQLite's one writer.
func (s *Store) Warm(ctx context.Context, id string) error {
	if known := s.get(id); known != nil && known.era == s.db.Era() {
		return nil
	}
	return s.db.Snapshot(ctx, func(r storage.Reader) error { _, _, err := s.Read(r, id); return err })
}

// Load returns the state at the version of row, reading only what has changed
// since the cached one. The reader must see one moment, or hold the row's lock.
func (s *Store) Load(r storage.Reader, row *storage.Tournament) (*State, error) {
	if err := r.RequireWhole(row.ID); err != nil {
		return nil, err
	}
	known, since := s.get(row.ID), int64(0)
	switch {
	case known == nil || !r.Trusts(known.era) || known.Row.Version > row.Version:
		known = &State{}
	case known.Row.Version == row.Version:
		return known, nil
	default:
		since = known.Row.Version
	}
	t, err := TermsOf(row)
	if err = cmp.Or(err, r.ExpectChanges(row.ID, since)); err != nil {
		return nil, err
	}
	entries, err := r.EntriesSince(row.ID, since)
	if err != nil {
		return nil, err
	}
	pairings, err := r.PairingsSince(row.ID, since, t.IsLeague(), t.HasTeams())
	if err != nil {
		return nil, err
	}
	next := known.With(entries, pairings)
	for _, p := range pairings {
		// One copy of each id saves memory, and keeps the standings' lookups in the processor's cache.
		if p.FirstID = next.Entry(p.FirstID).PlayerID; p.SecondID != "" {
			p.SecondID = next.Entry(p.SecondID).PlayerID
		}
	}
	next.Row, next.Terms, next.era = row, t, r.Era()
	r.WhenCommitted(func() { s.put(next) })
	return next, nil
}

// Forget drops all that is kept.
func (s *Store) Forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.states.Purge()
}

// Drop forgets a tournament that has been deleted.
func (s *Store) Drop(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.states.Remove(id)
}

func (s *Store) get(id string) *State {
	s.mu.Lock()
	defer s.mu.Unlock()
	known, _ := s.states.Get(id)
	return known
}

func (s *Store) put(next *State) {
	s.mu.Lock()
	defer s.mu.Unlock()
	old, found := s.states.Peek(next.Row.ID)
	if found && (old.era > next.era || old.era == next.era && old.Row.Version >= next.Row.Version) {
		return
	}
	s.states.Remove(next.Row.ID)
	s.states.Add(next.Row.ID, next)
	for s.rows += next.size(); s.rows > maxCachedRows && s.states.Len() > 1; {
		s.states.RemoveOldest()
	}
}

func (s *State) size() int { return len(s.Entries) + len(s.Pairings) + len(s.TeamBoards) }

// Weight is as how many rows it counts, for storage.Tx.Expect, to go through the whole event.
func (s *State) Weight() int { return (s.size() + len(s.Row.Draft)) / 50 }

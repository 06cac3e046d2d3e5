package events

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// state is a tournament at one version. It is shared between requests, so
// nothing in it is ever changed: with makes the next one.
type state struct {
	terms
	row *storage.Tournament
	era storage.Era
	// entries and pairings are indexed by position.
	entries  []*storage.Entry
	pairings []*storage.Pairing
	entryAt  map[string]int

	event     func() tournament.Event
	standings func() []tournament.Standing
	// slots finds the pairings that count; matches finds the voided ones too.
	slots   func() map[tournament.Slot]*storage.Pairing
	matches func() map[string]*storage.Pairing
}

func termsOf(row *storage.Tournament) (terms, error) {
	t := terms{settings: row.Settings, rules: row.Rules}
	if err := json.Unmarshal(row.Plan, &t.plan); err != nil {
		return t, fmt.Errorf("plan of tournament %s: %w", row.ID, err)
	}
	return t, nil
}

// with returns the state after some entries and pairings were added or changed.
func (s *state) with(entries []*storage.Entry, pairings []*storage.Pairing) *state {
	next := &state{terms: s.terms, row: s.row, era: s.era, entries: s.entries, pairings: s.pairings, entryAt: s.entryAt}
	if len(entries) > 0 {
		next.entries = placed(s.entries, entries, func(e *storage.Entry) int { return e.Position })
		next.entryAt = make(map[string]int, len(next.entries))
		maps.Copy(next.entryAt, s.entryAt)
		for _, entry := range entries {
			next.entryAt[entry.PlayerID] = entry.Position
		}
	}
	if len(pairings) > 0 {
		next.pairings = placed(s.pairings, pairings, func(p *storage.Pairing) int { return p.Position })
	}
	next.event = sync.OnceValue(next.buildEvent)
	next.standings = sync.OnceValue(next.rank)
	next.slots = sync.OnceValue(next.indexSlots)
	next.matches = sync.OnceValue(next.indexMatches)
	return next
}

// placed returns a copy of rows with the changed ones at their positions.
func placed[T any](rows, changed []*T, position func(*T) int) []*T {
	length := len(rows)
	for _, row := range changed {
		length = max(length, position(row)+1)
	}
	all := make([]*T, length)
	copy(all, rows)
	for _, row := range changed {
		all[position(row)] = row
	}
	return all
}

// sameAs reports whether two states of a tournament are one version of it.
func (s *state) sameAs(other *state) bool {
	return s.era == other.era && s.row.Version == other.row.Version
}

// entry returns a player's entry, or nil.
func (s *state) entry(playerID string) *storage.Entry {
	if at, found := s.entryAt[playerID]; found {
		return s.entries[at]
	}
	return nil
}

// entriesIn returns the entries in any of the given states, first come first.
func (s *state) entriesIn(states ...storage.EntryState) []*storage.Entry {
	var found []*storage.Entry
	for _, entry := range s.entries {
		if slices.Contains(states, entry.State) {
			found = append(found, entry)
		}
	}
	slices.SortStableFunc(found, func(a, b *storage.Entry) int { return cmp.Compare(a.EnteredAt, b.EnteredAt) })
	return found
}

func (s *state) openPairings() []*storage.Pairing {
	var open []*storage.Pairing
	for _, p := range s.pairings {
		if isOpen(p) {
			open = append(open, p)
		}
	}
	return open
}

func isOpen(p *storage.Pairing) bool { return p.Outcome == "" && !p.Voided }

func (s *state) started() bool { return s.row.StartedAt != 0 }

func (s *state) buildEvent() tournament.Event {
	event := tournament.Event{Settings: s.row.Settings, Closed: s.row.Closed}
	for _, entry := range s.entriesIn(storage.EntryDrawn) {
		event.Entrants = append(event.Entrants, entrantOf(entry))
	}
	slices.SortFunc(event.Entrants, func(a, b tournament.Entrant) int { return cmp.Compare(a.Seed, b.Seed) })
	event.Pairings = make([]tournament.Pairing, 0, len(s.pairings))
	for _, p := range s.pairings {
		if !p.Voided {
			event.Pairings = append(event.Pairings, pairingOf(p))
		}
	}
	return event
}

// rank gives the standings, which before the draw are the entrants, all level.
func (s *state) rank() []tournament.Standing {
	if s.started() {
		return s.event().Standings()
	}
	var rows []tournament.Standing
	for _, entry := range s.entriesIn(storage.EntryEntered) {
		rows = append(rows, tournament.Standing{Rank: 1, Entrant: entrantOf(entry)})
	}
	return rows
}

func (s *state) indexSlots() map[tournament.Slot]*storage.Pairing {
	slots := make(map[tournament.Slot]*storage.Pairing, len(s.pairings))
	for _, p := range s.pairings {
		if !p.Voided {
			slots[slotOf(p)] = p
		}
	}
	return slots
}

func (s *state) indexMatches() map[string]*storage.Pairing {
	matches := make(map[string]*storage.Pairing, len(s.pairings))
	for _, p := range s.pairings {
		matches[p.MatchID] = p
	}
	return matches
}

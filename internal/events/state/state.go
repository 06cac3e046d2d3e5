// Package state holds a tournament at one version, and answers what follows from
// it alone: who may enter, which boards are open, whether an act is allowed.
package state

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/team"
)

// Download names a file after the tournament.
func (s *State) Download(suffix, contentType string, body []byte) events.File {
	return events.File{Name: "tournament-" + s.Row.ID + suffix, ContentType: contentType, Body: body}
}

// State is a tournament at one version. It is shared between requests, so
// nothing in it is ever changed: with makes the next one.
type State struct {
	events.Terms
	Row *storage.Tournament
	era storage.Era
	// entries and pairings are indexed by position.
	Entries  []*storage.Entry
	Pairings []*storage.Pairing
	entryAt  map[string]int
	field    *field
	// TeamBoards are the matches under the Pairings of teams, indexed by positions
	// of their own. No format sees them. boardsAt has those of each encounter.
	TeamBoards []*storage.Pairing
	boardsAt   map[string][]int

	// Lists has the members of each team in order, and TeamScores what their boards come to.
	Lists      func() map[string][]*storage.Entry
	TeamScores func() team.Scores

	Event   func() tournament.Event
	Ranking func() []tournament.Standing
	// slots finds the pairings that count; matches finds the voided ones too.
	BySlot  func() map[tournament.Slot]*storage.Pairing
	ByMatch func() map[string]*storage.Pairing
}

// TermsOf reads the terms that a tournament's row stores.
func TermsOf(row *storage.Tournament) (events.Terms, error) {
	t := events.Terms{Settings: row.Settings, Rules: row.Rules}
	if err := json.Unmarshal(row.Plan, &t.Plan); err != nil {
		return t, fmt.Errorf("plan of tournament %s: %w", row.ID, err)
	}
	return t, nil
}

// With returns the state after some entries, and pairings or boards, were added or changed.
func (s *State) With(entries []*storage.Entry, pairings []*storage.Pairing) *State {
	next := &State{Terms: s.Terms, Row: s.Row, era: s.era, Entries: s.Entries, Pairings: s.Pairings, entryAt: s.entryAt, field: s.field}
	if len(entries) > 0 {
		next.Entries = placed(s.Entries, entries, func(e *storage.Entry) int { return e.Position })
		next.entryAt = make(map[string]int, len(next.Entries))
		maps.Copy(next.entryAt, s.entryAt)
		for _, entry := range entries {
			s.vacate(next.entryAt, entry.Position)
			next.entryAt[entry.PlayerID] = entry.Position
		}
	}
	if len(entries) > 0 || next.field == nil {
		next.field = newField(next.Entries)
	}
	if next.TeamBoards, next.boardsAt = s.TeamBoards, s.boardsAt; slices.ContainsFunc(pairings, IsTeamBoard) {
		pairings = next.placeBoards(pairings)
	}
	if len(pairings) > 0 {
		next.Pairings = placed(s.Pairings, pairings, func(p *storage.Pairing) int { return p.Position })
	}
	next.Event = sync.OnceValue(next.BuildEvent)
	next.Ranking = sync.OnceValue(next.rank)
	next.BySlot = sync.OnceValue(next.indexSlots)
	next.ByMatch = sync.OnceValue(next.indexMatches)
	next.Lists, next.TeamScores = sync.OnceValue(next.indexLists), sync.OnceValue(next.scoreTeams)
	return next
}

// vacate takes the holder of a position out of an index. A merge gives it to another.
func (s *State) vacate(entryAt map[string]int, position int) {
	if position < len(s.Entries) && entryAt[s.Entries[position].PlayerID] == position {
		delete(entryAt, s.Entries[position].PlayerID)
	}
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

// SameAs reports whether two states of a tournament are one version of it.
func (s *State) SameAs(other *State) bool {
	return s.era == other.era && s.Row.Version == other.Row.Version
}

// Entry returns a player's entry, or nil.
func (s *State) Entry(playerID string) *storage.Entry {
	if at, found := s.entryAt[playerID]; found {
		return s.Entries[at]
	}
	return nil
}

// EntriesIn returns the entries in any of the given states, first come first.
func (s *State) EntriesIn(states ...storage.EntryState) []*storage.Entry {
	return entriesIn(s.Entries, states...)
}

func entriesIn(entries []*storage.Entry, states ...storage.EntryState) (found []*storage.Entry) {
	for _, entry := range entries {
		if slices.Contains(states, entry.State) {
			found = append(found, entry)
		}
	}
	slices.SortStableFunc(found, func(a, b *storage.Entry) int { return cmp.Compare(a.EnteredAt, b.EnteredAt) })
	return found
}

// OpenPairings are those that count and lack a result.
func (s *State) OpenPairings() []*storage.Pairing { return openAmong(s.Pairings) }

func openAmong(pairings []*storage.Pairing) []*storage.Pairing {
	var open []*storage.Pairing
	for _, p := range pairings {
		if IsOpen(p) {
			open = append(open, p)
		}
	}
	return open
}

func IsOpen(p *storage.Pairing) bool { return p.Outcome == "" && !p.Voided }

func (s *State) Started() bool { return s.Row.StartedAt != 0 }

// BuildEvent makes a value that the caller may change, unlike that of Event.
func (s *State) BuildEvent() tournament.Event {
	event := tournament.Event{Settings: s.Row.Settings, Closed: s.Row.Closed, Entrants: s.entrants()}
	event.Pairings = make([]tournament.Pairing, 0, len(s.Pairings))
	for _, p := range s.Pairings {
		if !p.Voided {
			event.Pairings = append(event.Pairings, PairingOf(p))
		}
	}
	if s.HasTeams() {
		scores := sync.OnceValue(func() team.Scores { return s.TeamScores() })
		event.TieBreaker = func(tieBreak tournament.TieBreak, tied []tournament.Standing) []tournament.TieBreakValue {
			return scores().BreakTie(tieBreak, tied)
		}
	}
	return event
}

// rank gives the standings, which before the draw are the entrants, all level.
func (s *State) rank() []tournament.Standing {
	if s.Started() {
		return s.Event().Standings()
	}
	var rows []tournament.Standing
	for _, entry := range s.EntriesIn(storage.EntryEntered) {
		rows = append(rows, tournament.Standing{Rank: 1, Entrant: EntrantOf(entry)})
	}
	return rows
}

func (s *State) indexSlots() map[tournament.Slot]*storage.Pairing {
	slots := make(map[tournament.Slot]*storage.Pairing, len(s.Pairings))
	for _, p := range s.Pairings {
		if !p.Voided {
			slots[SlotOf(p)] = p
		}
	}
	return slots
}

func (s *State) indexMatches() map[string]*storage.Pairing {
	matches := make(map[string]*storage.Pairing, len(s.Pairings)+len(s.TeamBoards))
	for _, p := range slices.Concat(s.Pairings, s.TeamBoards) {
		matches[p.MatchID] = p
	}
	return matches
}

// OfMatch is ByMatch for a single match, which is not worth an index. It is nil for one of another tournament.
func (s *State) OfMatch(matchID string) *storage.Pairing {
	for _, pairings := range [][]*storage.Pairing{s.TeamBoards, s.Pairings} {
		for _, p := range slices.Backward(pairings) {
			if p.MatchID == matchID {
				return p
			}
		}
	}
	return nil
}

// Editable returns a copy whose row and lists may be changed, and which works
// out its event and standings anew each time. Entries and pairings are still
// shared: replace them, never edit them.
func (s *State) Editable() *State {
	own := &State{
		Terms: s.Terms, Row: new(*s.Row), era: s.era, field: s.field,
		Entries: slices.Clone(s.Entries), Pairings: slices.Clone(s.Pairings), entryAt: make(map[string]int, len(s.entryAt)),
		TeamBoards: slices.Clone(s.TeamBoards), boardsAt: map[string][]int{},
	}
	maps.Copy(own.boardsAt, s.boardsAt)
	own.Lists, own.TeamScores = own.indexLists, own.scoreTeams
	maps.Copy(own.entryAt, s.entryAt)
	own.Row.Rounds = slices.Clone(own.Row.Rounds)
	own.Event, own.Ranking, own.BySlot, own.ByMatch = own.BuildEvent, own.rank, own.indexSlots, own.indexMatches
	return own
}

// PutEntry places an entry at its position in an editable state.
func (s *State) PutEntry(entry *storage.Entry) {
	s.vacate(s.entryAt, entry.Position)
	if entry.Position == len(s.Entries) {
		s.Entries = append(s.Entries, nil)
	}
	s.Entries[entry.Position], s.entryAt[entry.PlayerID] = entry, entry.Position
}

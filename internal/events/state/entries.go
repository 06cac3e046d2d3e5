package state

import (
	"cmp"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// PlacesTaken counts the entrants, without the waiting list.
func (s *State) PlacesTaken() int {
	taken := 0
	for _, entry := range s.Entries {
		if entry.State == storage.EntryEntered || entry.State == storage.EntryDrawn {
			taken++
		}
	}
	return taken
}

// NoRoom reports whether not even an organiser can enter one more.
func (s *State) NoRoom() bool { return s.full() || len(s.Entries) >= MaxEntries }

func IsComputer(playerID string) bool { return strings.HasPrefix(playerID, storage.ComputerPrefix) }

// HasPlace reports whether an organiser could enter one more.
func (s *State) HasPlace() bool {
	if s.Row.Status.Over() || s.NoRoom() {
		return false
	}
	if !s.Started() {
		return true
	}
	_, err := s.Event().Admit(tournament.Entrant{ID: "latecomer"})
	return err == nil
}

const (
	// maxEntries bounds a tournament's entries, those who wait or have left included.
	MaxEntries = 20_000
	MaxLot     = 99_999
)

// TakesPart reports whether an entrant is in the event, or hopes to be.
func TakesPart(e *storage.Entry) bool {
	return e.State == storage.EntryEntered || e.State == storage.EntryWaiting ||
		e.State == storage.EntryDrawn && e.Departure == ""
}

// RefuseEntry says why a player with the given entry, or nil, cannot enter by themselves.
func (s *State) RefuseEntry(entry *storage.Entry) error {
	returning := entry != nil && entry.State == storage.EntryDrawn
	switch {
	case s.Row.Status.Over():
		return s.RequireUnfinished()
	case s.HasTeams():
		return s.RefuseTeams()
	case entry != nil && entry.Disqualified:
		return fault.Forbidden("disqualified")
	case entry != nil && TakesPart(entry) && (returning || !s.Started()):
		return fault.Conflict("already_entered")
	case s.Started() && (!s.Traits().OpenEntry || s.Row.Closed):
		return fault.Conflict("entries_closed")
	case !returning && s.full() && (s.Started() || !s.Plan.WaitingList), len(s.Entries) >= MaxEntries:
		return fault.Conflict("tournament_full")
	case s.Started() && !returning:
		if _, err := s.Event().Admit(tournament.Entrant{}); err != nil {
			return fault.Conflict("no_place_for_latecomer")
		}
	}
	return nil
}

// Admitted reports whether an entry, which may be nil, was accepted and not taken
// back. Its holder has met the conditions of entry, even if the draw left them out.
func Admitted(entry *storage.Entry) bool { return entry != nil && entry.State != storage.EntryLeft }

// NeedsCode spares the organisers, who hand out the code.
func (s *State) NeedsCode(entry *storage.Entry, organiser bool) bool {
	return s.Plan.ByInvitation && !organiser && !Admitted(entry)
}

// RefuseRating refuses a rating outside the plan's limits.
func (s *State) RefuseRating(stored *storage.Rating) error {
	rating, most := players.StrengthOf(stored).Rating, cmp.Or(s.Plan.MaxRating, events.MaxRating)
	if rating < s.Plan.MinRating || rating > most {
		return fault.Forbidden("rating_outside_limits", "Rating", rating, "Min", s.Plan.MinRating, "Max", most)
	}
	return nil
}

func (s *State) full() bool { return s.PlacesTaken() >= s.Capacity() }

// typicalField is the size for which an event without entrants is estimated.
const typicalField = 8

// ExpectedField is the number of entrants for which to estimate the event.
func (s *State) ExpectedField() int {
	if s.Row.Entrants >= 2 {
		return s.Row.Entrants
	}
	return cmp.Or(s.Plan.MaxEntrants, typicalField)
}

func EntryView(e *storage.Entry, card players.Card) events.Entry {
	return events.Entry{
		Player: card.Username, Participant: card, Status: entryStatus(e), CheckedIn: e.CheckedIn,
		Club: e.Club, Category: e.Category, Rating: e.Rating, Seed: e.Seed, Group: e.GroupNumber, ByeRounds: e.ByeRounds,
	}
}

func entryStatus(e *storage.Entry) events.EntryStatus {
	switch {
	case e.Disqualified:
		return events.Disqualified
	case e.Departure == tournament.ExitStruck:
		return events.Struck
	case e.Departure != "" || e.State == storage.EntryLeft:
		return events.Withdrawn
	case e.State == storage.EntryMember:
		return events.Entered
	case e.State != storage.EntryDrawn:
		return events.EntryStatus(e.State)
	case e.Paused:
		return events.Resting
	}
	return events.Playing
}

// Field returns those whom the draw would take now. The places of those who
// have not checked in go to the waiting list.
func (s *State) Field() []*storage.Entry {
	var field []*storage.Entry
	for _, entry := range append(s.EntriesIn(storage.EntryEntered), s.EntriesIn(storage.EntryWaiting)...) {
		if (entry.CheckedIn || !s.Plan.CheckIn) && len(field) < s.Capacity() {
			field = append(field, entry)
		}
	}
	return field
}

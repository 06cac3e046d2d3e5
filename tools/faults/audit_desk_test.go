package faults

import (
	"fmt"
	"slices"
	"testing"

	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
)

// storedEvent is an event's rows, read past every cache.
type storedEvent struct {
	// handles are those of its entrants, by id.
	handles  map[string]string
	entrants []string
	pairings []*storage.Pairing
	log      []storage.DeskAct
}

// auditDesk checks the desk's events against the answers to their acts, and against what the servers showed of them.
func auditDesk(t *testing.T, r storage.Reader, book *ledger, count tally) {
	stored := map[string]*storedEvent{}
	for _, shown := range book.shown {
		if stored[shown.id] == nil {
			stored[shown.id] = readEvent(t, r, shown.id)
		}
		stored[shown.id].compare(t, shown)
	}
	typed := map[string][]string{}
	for _, a := range book.acts {
		event := stored[a.eventID]
		lines := 0
		for _, line := range event.log {
			if a.text != "" && line.Text == a.text {
				lines++
			}
		}
		found := lines > 0 || slices.Contains(event.entrants, a.entrant)
		if !count.check(a.kind, a.fate, found) || lines > 1 {
			t.Errorf("%+v is stored: %v, with %d lines in the log", a, found, lines)
		}
		if found && a.matchID != "" {
			typed[a.matchID] = append(typed[a.matchID], string(a.outcome))
		}
	}
	for _, event := range stored {
		for _, p := range event.pairings {
			m := must[*storage.Match](t)(r.Match(p.MatchID))
			if p.SecondID != "" && (!slices.Contains(typed[p.MatchID], string(p.Outcome)) || string(m.Outcome) != string(p.Outcome)) {
				t.Errorf("%v was typed for the pairing %+v, whose match has %q", typed[p.MatchID], p, m.Outcome)
			}
		}
	}
}

func readEvent(t *testing.T, r storage.Reader, id string) *storedEvent {
	event := &storedEvent{
		handles:  map[string]string{},
		pairings: must[[]*storage.Pairing](t)(r.PairingsSince(id, 0, false, false)),
		log:      must[[]storage.DeskAct](t)(r.DeskActs(id, "", paging.Window{Size: everything})),
	}
	for _, entrant := range must[[]storage.Player](t)(r.EntrantPlayers(id)) {
		event.handles[entrant.ID], event.entrants = entrant.Handle, append(event.entrants, entrant.Handle)
	}
	row := must[*storage.Tournament](t)(r.Tournament(id))
	// Two rounds pair everybody twice, a bye included.
	if row.Status != storage.Finished || row.Entrants != len(event.entrants) || len(event.pairings) != (row.Entrants+1)/2*2 {
		t.Errorf("event %s is %s with %d entrants, %d entries and %d pairings", id, row.Status, row.Entrants, len(event.entrants), len(event.pairings))
	}
	return event
}

func (e *storedEvent) compare(t *testing.T, shown shownEvent) {
	want, got := slices.Clone(e.entrants), []string{}
	for _, p := range e.pairings {
		want = append(want, fmt.Sprintln(p.MatchID, e.handles[p.FirstID], e.handles[p.SecondID], p.Outcome))
	}
	for _, entry := range shown.entries.Items {
		got = append(got, entry.Player)
	}
	for _, p := range shown.pairings {
		second := ""
		if p.Second != nil {
			second = p.Second.Username
		}
		got = append(got, fmt.Sprintln(p.MatchID, p.First.Username, second, p.Outcome))
	}
	slices.Sort(want)
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("event %s was shown as %q, and is stored as %q", shown.id, got, want)
	}
}

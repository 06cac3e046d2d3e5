package eventpages

import (
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/crowd"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

// EventPage is what every page of one tournament knows.
type EventPage struct {
	events.Tournament
	// Snapshot is the one reading from which the whole page is made, so that its parts agree.
	Snapshot *reading.Snapshot
	// Path is the address of the tournament's first page.
	Path string
	// Tab names the page among its tabs.
	Tab string
	// Remembered is the entrant whom the browser of a reader without an entry follows, or nil.
	Remembered *storage.Entry
	side       players.Card
}

// EventPath is the address of a tournament's first page.
func EventPath(id string) string { return "/tournaments/" + id }

// InEvent makes the handler of a page of the tournament that the address names.
func InEvent(tab string, show func(*ui.Visit, EventPage) error) ui.Handler {
	return func(v *ui.Visit) error {
		event, snap, err := v.App.Events.Reading.Open(v.Ctx, v.Viewer, v.Param("id"))
		if err != nil {
			return err
		}
		crowd.ShowsVersion(v.Context, event.Version)
		return show(v, EventPage{Tournament: event, Snapshot: snap, Path: EventPath(event.ID), Tab: tab}.readBy(v))
	}
}

// Page gives a template the EventPage that a page embeds.
func (e EventPage) Page() EventPage { return e }

// Pending reports whether the event is still to start.
func (e EventPage) Pending() bool { return e.Status == storage.Pending }

// Running reports whether the event has started and not ended, even if it is paused.
func (e EventPage) Running() bool { return e.Status == storage.Active || e.Status == storage.Paused }

// Over reports whether the event has finished or was cancelled.
func (e EventPage) Over() bool { return e.Status.Over() }

// Drawn reports whether the draw has been made.
func (e EventPage) Drawn() bool { return e.StartedAt != nil }

// Eliminates reports whether the event is a bracket and nothing else.
func (e EventPage) Eliminates() bool { return e.Format.Traits().Eliminates() }

// HasBracket reports whether the event ends in a bracket.
func (e EventPage) HasBracket() bool { return e.Format.Traits().Bracket }

// AllowsReturn reports whether someone who withdrew may come back.
func (e EventPage) AllowsReturn() bool { return e.Pending() || e.Format.Traits().OpenEntry }

// ChosenRounds is the number of rounds where the organiser sets it, and otherwise 0.
func (e EventPage) ChosenRounds() int {
	if slices.ContainsFunc(e.Format.Options(), func(o tournament.Option) bool { return o.Name == "rounds" }) {
		return e.Settings.Rounds
	}
	return 0
}

// Me is the reader's id if they are an entrant.
func (e EventPage) Me() string {
	if e.Viewer.Entry == nil {
		return ""
	}
	return e.Viewer.Entry.Participant.ID
}

// OpponentIn is the other player of one of the reader's matches.
func (e EventPage) OpponentIn(p events.Pairing) players.Card {
	if p.First.ID == e.Me() {
		return *p.Second
	}
	return p.First
}

func (e EventPage) hasCrosstable() bool { return !e.Eliminates() && !e.Format.Traits().Continuous }

// Tabs names the pages that have something to show, after the first.
func (e EventPage) Tabs() []string {
	var tabs []string
	offer := func(tab string, wanted bool) {
		if wanted {
			tabs = append(tabs, tab)
		}
	}
	offer("bracket", e.Drawn() && e.HasBracket())
	offer("standings", e.Drawn())
	offer("crosstable", e.Drawn() && e.hasCrosstable())
	offer("board-tables", e.Drawn() && e.HasTeams())
	offer("rounds", e.Drawn())
	offer("boards", e.Running() && !e.OverTheBoard)
	return append(tabs, "entrants", "log")
}

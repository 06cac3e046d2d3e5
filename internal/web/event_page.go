package web

import (
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// eventPage is what every page of one tournament knows.
type eventPage struct {
	events.Tournament
	// Path is the address of the tournament's first page.
	Path string
	// Tab names the page among its tabs.
	Tab string
}

func eventPath(id string) string { return "/tournaments/" + id }

// inEvent makes the handler of a page of the tournament that the address names.
func inEvent(tab string, show func(*visit, eventPage) error) handler {
	return func(v *visit) error {
		if !v.posted() {
			v.ctx = events.AtOneMoment(v.ctx)
		}
		event, err := v.app.Events.Get(v.ctx, v.viewer, v.Param("id"))
		if err != nil {
			return err
		}
		return show(v, eventPage{Tournament: event, Path: eventPath(event.ID), Tab: tab})
	}
}

// Page gives a template the eventPage that a page embeds.
func (e eventPage) Page() eventPage { return e }

// Pending reports whether the event is still to start.
func (e eventPage) Pending() bool { return e.Status == storage.Pending }

// Running reports whether the event has started and not ended, even if it is paused.
func (e eventPage) Running() bool { return e.Status == storage.Active || e.Status == storage.Paused }

// Over reports whether the event has finished or was cancelled.
func (e eventPage) Over() bool { return e.Status.Over() }

// Drawn reports whether the draw has been made.
func (e eventPage) Drawn() bool { return e.StartedAt != nil }

// Eliminates reports whether the event is a bracket and nothing else.
func (e eventPage) Eliminates() bool {
	return e.is(tournament.SingleElimination, tournament.DoubleElimination)
}

// HasBracket reports whether the event ends in a bracket.
func (e eventPage) HasBracket() bool { return e.Eliminates() || e.is(tournament.GroupsKnockout) }

// AllowsReturn reports whether someone who withdrew may come back.
func (e eventPage) AllowsReturn() bool {
	return e.Pending() || e.is(tournament.Swiss, tournament.Arena)
}

// Me is the reader's id if they are an entrant.
func (e eventPage) Me() string {
	if e.Viewer.Entry == nil {
		return ""
	}
	return e.Viewer.Entry.Participant.ID
}

// IsMine reports whether the reader is one of a pairing's players.
func (e eventPage) IsMine(p events.Pairing) bool {
	return p.First.ID == e.Me() || p.Second != nil && p.Second.ID == e.Me()
}

// OpponentIn is the other player of one of the reader's matches.
func (e eventPage) OpponentIn(p events.Pairing) players.Card {
	if p.First.ID == e.Me() {
		return *p.Second
	}
	return p.First
}

func (e eventPage) is(formats ...tournament.Format) bool { return slices.Contains(formats, e.Format) }

// Tabs names the pages that have something to show, after the first.
func (e eventPage) Tabs() []string {
	var tabs []string
	offer := func(tab string, wanted bool) {
		if wanted {
			tabs = append(tabs, tab)
		}
	}
	offer("bracket", e.Drawn() && e.HasBracket())
	offer("standings", e.Drawn())
	offer("crosstable", e.Drawn() && e.is(tournament.RoundRobin, tournament.GroupsKnockout, tournament.Swiss))
	offer("rounds", e.Drawn())
	offer("boards", e.Running() && !e.OverTheBoard)
	return append(tabs, "entrants", "log")
}

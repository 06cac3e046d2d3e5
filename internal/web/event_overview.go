package web

import (
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/tournament"
)

const (
	announcementsShown = 3
	// overviewRows cuts the lists of the first page; each has a page of its own.
	overviewRows = 16
)

var (
	showEvent     = inEvent("overview", eventOverview)
	showProjector = inEvent("projector", eventProjector)
)

func init() {
	addRoutes(func(r router) {
		r.get("/tournaments/:id", showEvent)
		r.get("/tournaments/:id/projector", showProjector)
		r.get("/tournaments/:id/log", inEvent("log", eventLog))
	})
}

// eventGlance is how an event stands, in whichever forms suit its format.
type eventGlance struct {
	eventPage
	Announcements paging.List[events.LogEntry]
	Entries       []events.Entry
	Bracket       bracketDrawing
	Tables        []events.Crosstable
	Standings     []events.Standing
	Pairings      []events.Pairing
	// MoreEntries and MorePairings say that the list was cut.
	MoreEntries, MorePairings bool
}

// KnockedOut reports whether a bracket goes on without the reader.
func (g eventGlance) KnockedOut() bool { return g.Bracket.Begun && !g.Bracket.Alive }

// glance reads up to rows lines of each list.
func (v *visit) glance(e eventPage, rows int) (g eventGlance, err error) {
	g.eventPage = e
	g.Announcements, err = v.app.Events.Announcements(v.ctx, e.ID, paging.Request{Limit: announcementsShown})
	if err != nil {
		return g, err
	}
	switch {
	case !e.Drawn():
		g.Entries, err = v.app.Events.Entries(v.ctx, e.ID)
		g.Entries, g.MoreEntries = cutList(g.Entries, 4*rows)
		return g, err
	case e.Eliminates():
		g.Bracket, err = v.readBracket(e)
		return g, err
	case e.is(tournament.GroupsKnockout):
		if g.Bracket, err = v.readBracket(e); err != nil {
			return g, err
		}
		g.Tables, err = v.app.Events.Tables(v.ctx, e.ID)
		return g, err
	}
	if g.Standings, err = v.app.Events.Standings(v.ctx, e.ID, false); err != nil {
		return g, err
	}
	g.Standings, _ = cutList(g.Standings, rows)
	g.Pairings, err = v.currentPairings(e)
	g.Pairings, g.MorePairings = cutList(g.Pairings, rows)
	return g, err
}

func cutList[T any](all []T, most int) (kept []T, cut bool) {
	return all[:min(len(all), most)], len(all) > most
}

func eventOverview(v *visit, e eventPage) error {
	g, err := v.glance(e, overviewRows)
	if err != nil {
		return err
	}
	return v.render("event", g)
}

// eventProjector is for a room to read from afar. Besides the glance it can
// show only the pairings, or only the standings.
func eventProjector(v *visit, e eventPage) error {
	g, err := v.glance(e, e.Format.MaxField())
	if err != nil {
		return err
	}
	switch only := (eventGlance{eventPage: e, Announcements: g.Announcements}); {
	case !e.Drawn():
	case v.form.text("show") == "pairings":
		only.Pairings, err = v.currentPairings(e)
		g = only
	case v.form.text("show") == "standings":
		only.Standings, err = v.app.Events.Standings(v.ctx, e.ID, false)
		g = only
	}
	if err != nil {
		return err
	}
	return v.render("event_projector", g)
}

func eventLog(v *visit, e eventPage) error {
	read := v.app.Events.Log
	if v.form.checked("announcements") {
		read = v.app.Events.Announcements
	}
	log, err := read(v.ctx, e.ID, paging.Request{Cursor: v.form.text("cursor")})
	if err != nil {
		return err
	}
	return v.render("event_log", struct {
		eventPage
		Log paging.List[events.LogEntry]
	}{e, log})
}

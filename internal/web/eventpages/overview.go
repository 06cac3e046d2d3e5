package eventpages

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/web/ui"
)

const (
	announcementsShown = 3
	// overviewRows cuts the lists of the first page; each has a page of its own.
	overviewRows = 16
)

var (
	showEvent     = InEvent("overview", eventOverview)
	showProjector = InEvent("projector", eventProjector)
)

// eventGlance is how an event stands, in whichever forms suit its format.
type eventGlance struct {
	EventPage
	Announcements paging.List[events.LogEntry]
	Entries       []events.Entry
	Bracket       BracketLayout
	Tables        []events.Crosstable
	Standings     []events.Standing
	Pairings      []events.Pairing
	// MoreEntries and MorePairings say that the list was cut.
	MoreEntries, MorePairings bool
	// NextPage is set on a projector whose lists take several pages.
	NextPage int
}

// KnockedOut reports whether a bracket goes on without the reader.
func (g eventGlance) KnockedOut() bool { return g.Bracket.Begun && !g.Bracket.Alive }

// FewBoards reports whether the first page has room for the boards under its encounters.
func (g eventGlance) FewBoards() bool { return len(g.Pairings)*g.Plan.Boards <= overviewRows }

// readGlance reads up to rows lines of each list.
func readGlance(v *ui.Visit, e EventPage, rows int) (g eventGlance, err error) {
	g.EventPage = e
	g.Announcements, err = v.App.Events.Reading.Announcements(v.Ctx, e.ID, paging.Request{Limit: announcementsShown})
	if err != nil {
		return g, err
	}
	switch {
	case !e.Drawn():
		g.Entries = e.Snapshot.EntryList()
		g.Entries, g.MoreEntries = cutList(g.Entries, 4*rows)
		return g, err
	case e.Eliminates():
		g.Bracket = ReadBracket(v, e)
		return g, err
	case e.Format.Traits().Groups:
		g.Bracket = ReadBracket(v, e)
		g.Tables = e.Snapshot.Tables()
		return g, err
	}
	g.Standings = e.Snapshot.Standings(false)
	g.Standings, _ = cutList(g.Standings, rows)
	g.Pairings = CurrentPairings(e)
	g.Pairings, g.MorePairings = cutList(g.Pairings, rows)
	return g, err
}

func cutList[T any](all []T, most int) (kept []T, cut bool) {
	return all[:min(len(all), most)], len(all) > most
}

func eventOverview(v *ui.Visit, e EventPage) error {
	if v.Invited {
		e.Viewer.NeedsCode = true
		return v.Render("event_invitation", eventGlance{EventPage: e})
	}
	g, err := readGlance(v, e, overviewRows)
	if err != nil {
		return err
	}
	return v.Render("event", g)
}

// eventProjector is for a room to read from afar. Besides the glance it can
// show only the pairings, or only the standings.
func eventProjector(v *ui.Visit, e EventPage) error {
	g, err := readGlance(v, e, e.Format.MaxField())
	if err != nil {
		return err
	}
	switch only := (eventGlance{EventPage: e, Announcements: g.Announcements}); {
	case !e.Drawn():
	case v.Form.Text("show") == "pairings":
		only.Pairings = CurrentPairings(e)
		g = only
	case v.Form.Text("show") == "standings":
		only.Standings = e.Snapshot.Standings(false)
		g = only
	}
	if err := g.turn(v); err != nil {
		return err
	}
	return v.Render("event_projector", g)
}

// turn keeps one page of each list. A shorter list begins again while the longest goes on.
func (g *eventGlance) turn(v *ui.Visit) error {
	page := v.Form.Number("page", 1)
	if err := cmp.Or(v.Form.Err, fault.CheckRange("page", page, 1, g.Format.MaxField())); err != nil {
		return err
	}
	var pages [3]int
	g.Entries, pages[0] = turnTo(g.Entries, 4*rowsPerPage, page-1)
	g.Pairings, pages[1] = turnTo(g.Pairings, g.PairingsPerPage(), page-1)
	g.Standings, pages[2] = turnTo(g.Standings, rowsPerPage, page-1)
	if most := slices.Max(pages[:]); most > 1 {
		g.NextPage = page%most + 1
	}
	return nil
}

func eventLog(v *ui.Visit, e EventPage) error {
	read := v.App.Events.Reading.Log
	if v.Form.Checked("announcements") {
		read = v.App.Events.Reading.Announcements
	}
	log, err := read(v.Ctx, e.ID, paging.Request{Cursor: v.Form.Text("cursor")})
	if err != nil {
		return err
	}
	return v.Render("event_log", struct {
		EventPage
		Log paging.List[events.LogEntry]
	}{e, log})
}

package eventpages

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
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

// FewBoards reports whether the first page has room for the boards under its encounters.
func (g eventGlance) FewBoards() bool { return len(g.Pairings)*g.Plan.Boards <= overviewRows }

// glanceLists are those of a glance before they are cut, since showing a line costs much more than listing it.
type glanceLists struct {
	entries  []events.Entry
	ranking  []tournament.Standing
	pairings []*storage.Pairing
}

func newGlance(v *ui.Visit, e EventPage) (g eventGlance, err error) {
	g.EventPage = e
	g.Announcements, err = v.App.Events.Reading.Announcements(v.Ctx, e.ID, paging.Request{Limit: announcementsShown})
	return g, err
}

// read fills in the forms that suit the format, and returns its lists.
func (g *eventGlance) read(v *ui.Visit) (lists glanceLists) {
	switch {
	case !g.Drawn():
		lists.entries = g.Snapshot.EntryList()
	case g.Eliminates():
		g.Bracket = ReadBracket(v, g.EventPage)
	case g.Format.Traits().Groups:
		g.Bracket, g.Tables = ReadBracket(v, g.EventPage), g.Snapshot.Tables()
	default:
		lists.ranking, lists.pairings = g.Snapshot.Ranking(), CurrentRows(g.EventPage)
	}
	return lists
}

func (g *eventGlance) show(lists glanceLists) {
	g.Entries, g.Standings, g.Pairings = lists.entries, g.Snapshot.StandingViews(lists.ranking, false), g.Snapshot.PairingViews(lists.pairings)
}

func cutList[T any](all []T, most int) (kept []T, cut bool) {
	return all[:min(len(all), most)], len(all) > most
}

func eventOverview(v *ui.Visit, e EventPage) error {
	if v.Invited {
		e.Viewer.NeedsCode = true
		return v.Render("event_invitation", eventGlance{EventPage: e})
	}
	g, err := newGlance(v, e)
	if err != nil {
		return err
	}
	lists := g.read(v)
	lists.entries, g.MoreEntries = cutList(lists.entries, 4*overviewRows)
	lists.pairings, g.MorePairings = cutList(lists.pairings, overviewRows)
	lists.ranking, _ = cutList(lists.ranking, overviewRows)
	g.show(lists)
	return v.Render("event", g)
}

// eventProjector is for a room to read from afar. Besides the glance it can
// show only the pairings, or only the standings.
func eventProjector(v *ui.Visit, e EventPage) error {
	g, err := newGlance(v, e)
	if err != nil {
		return err
	}
	var lists glanceLists
	switch only := v.Form.Text("show"); {
	case e.Drawn() && only == "pairings":
		lists.pairings = CurrentRows(e)
	case e.Drawn() && only == "standings":
		lists.ranking = e.Snapshot.Ranking()
	default:
		lists = g.read(v)
	}
	if err := g.turn(v, lists); err != nil {
		return err
	}
	return v.Render("event_projector", g)
}

// turn shows one page of each list. A shorter list begins again while the longest goes on.
func (g *eventGlance) turn(v *ui.Visit, lists glanceLists) error {
	page := v.Form.Number("page", 1)
	if err := cmp.Or(v.Form.Err, fault.CheckRange("page", page, 1, g.Format.MaxField())); err != nil {
		return err
	}
	var pages [3]int
	lists.entries, pages[0] = turnTo(lists.entries, 4*rowsPerPage, page-1)
	lists.pairings, pages[1] = turnTo(lists.pairings, g.PairingsPerPage(), page-1)
	lists.ranking, pages[2] = turnTo(lists.ranking, rowsPerPage, page-1)
	g.show(lists)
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

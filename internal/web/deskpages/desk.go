package deskpages

import (
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/boardreports"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

var (
	showDesk         = atDesk("desk", deskOverview)
	showDeskSettings = atDesk("settings", func(v *ui.Visit, e eventpages.EventPage) error { return v.Render("desk_settings", e) })
)

// atDesk is InEvent for a page that only organisers see.
func atDesk(tab string, show func(*ui.Visit, eventpages.EventPage) error) ui.Handler {
	return ui.SignedIn(eventpages.InEvent(tab, func(v *ui.Visit, e eventpages.EventPage) error {
		if !e.Viewer.Organiser {
			return fault.Forbidden("not_organiser")
		}
		return show(v, e)
	}))
}

type deskPage struct {
	eventpages.EventPage
	// Draft is the round that waits to be released.
	Draft    []events.Pairing
	Pairings []*storage.Pairing
	// ListedDraft and Listed are the parts of those two that are shown.
	ListedDraft, Listed eventpages.Listed[events.Pairing]
	// Missing counts the boards without a result, and MissingOnly hides the others.
	Missing     int
	MissingOnly bool
	Reports     deskReports
	scorings    map[scoringKey]desk.Scoring
	reported    map[string][]boardreports.ReportedResult
}

// scoringKey is what the rules of a match in a room depend on.
type scoringKey struct {
	stage   tournament.Stage
	toFinal int
	decider bool
}

// ScoringOf says how to ask for the result of one of the page's open matches.
func (page deskPage) ScoringOf(p events.Pairing) desk.Scoring {
	return page.scorings[scoringKey{p.Stage, p.ToFinal, p.Decider}]
}

// TypingHint is the key of the text that says how results are given.
func (page deskPage) TypingHint() string {
	hint := "desk.results.hint"
	for _, scoring := range page.scorings {
		if !scoring.OneGame && scoring.Results == nil {
			return "desk.results.score_hint"
		} else if !scoring.OneGame && (page.Settings.CountedGames > 0 || page.HasTeams()) {
			hint = "desk.results.points_hint"
		} else if !scoring.OneGame {
			hint = "desk.results.choice_hint"
		}
	}
	return hint
}

func deskOverview(v *ui.Visit, e eventpages.EventPage) (err error) {
	page := deskPage{EventPage: e, scorings: map[scoringKey]desk.Scoring{}}
	for _, p := range e.Snapshot.Row.Draft {
		page.Draft = append(page.Draft, e.Snapshot.PlannedView(p))
	}
	if e.Drawn() {
		page.Pairings = eventpages.CurrentRows(e)
	}
	matches := page.matches()
	for _, p := range matches {
		key := scoringKey{p.Stage, p.ToFinal, e.Snapshot.IsDecider(p)}
		if _, known := page.scorings[key]; !known && e.OverTheBoard && p.MatchID != "" && p.Outcome == "" {
			if page.scorings[key], err = v.App.Events.Desk.Scoring(v.Ctx, p.MatchID); err != nil {
				return err
			}
		}
	}
	if e.OverTheBoard && e.Running() {
		page.countMissing(v, matches)
		if err := page.readReports(v); err != nil {
			return err
		}
	}
	if page.ListedDraft, err = eventpages.ListPairings(v, e, page.Draft); err != nil {
		return err
	}
	if page.Listed, err = eventpages.ListRows(v, e, page.Pairings); err != nil {
		return err
	}
	return v.Render("desk", page)
}

// matches are the page's pairings or, among teams, the boards under them.
func (page deskPage) matches() (matches []*storage.Pairing) {
	if !page.HasTeams() {
		return page.Pairings
	}
	for _, p := range page.Pairings {
		matches = append(matches, page.Snapshot.BoardsOf(p)...)
	}
	return matches
}

func (page *deskPage) countMissing(v *ui.Visit, matches []*storage.Pairing) {
	lacking := func(all []*storage.Pairing) []*storage.Pairing {
		return slices.DeleteFunc(slices.Clone(all), func(p *storage.Pairing) bool { return p.MatchID == "" || p.Outcome != "" })
	}
	page.Missing, page.MissingOnly = len(lacking(matches)), showsMissingOnly(v)
	// A script gets the others too, so that it can take them away when no finger is near, if one page holds them all.
	if page.MissingOnly && (!v.Scripted() || len(page.Pairings) > page.PairingsPerPage()) {
		page.Pairings = lacking(page.Pairings)
	}
}

func showsMissingOnly(v *ui.Visit) bool { return v.PageQuery().Get("missing") != "" }

// backToDesk is the desk as its reader had it.
func backToDesk(v *ui.Visit) string {
	path := eventpages.EventPath(v.Param("id")) + "/desk"
	if strings.HasPrefix(v.Here(), path+"?") {
		return v.Here()
	}
	return path
}

package deskpages

import (
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/platform/fault"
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
	Pairings []events.Pairing
	scorings map[scoringKey]desk.Scoring
}

// scoringKey is what the rules of a match in a room depend on.
type scoringKey struct {
	stage   tournament.Stage
	toFinal int
}

// ScoringOf says how to ask for the result of one of the page's open matches.
func (page deskPage) ScoringOf(p events.Pairing) desk.Scoring {
	return page.scorings[scoringKey{p.Stage, p.ToFinal}]
}

// TypingHint is the key of the text that says how results are given.
func (page deskPage) TypingHint() string {
	hint := "desk.results.hint"
	for _, scoring := range page.scorings {
		if !scoring.OneGame && scoring.Results == nil {
			return "desk.results.score_hint"
		} else if !scoring.OneGame {
			hint = "desk.results.choice_hint"
		}
	}
	return hint
}

func deskOverview(v *ui.Visit, e eventpages.EventPage) (err error) {
	page := deskPage{EventPage: e, scorings: map[scoringKey]desk.Scoring{}}
	if page.Draft, err = v.App.Events.Desk.Draft(v.Ctx, v.Viewer, e.ID); err != nil {
		return err
	}
	if e.Drawn() {
		page.Pairings = eventpages.CurrentPairings(e)
	}
	for _, p := range page.Pairings {
		key := scoringKey{p.Stage, p.ToFinal}
		if _, known := page.scorings[key]; !known && e.OverTheBoard && p.MatchID != "" && p.Outcome == "" {
			if page.scorings[key], err = v.App.Events.Desk.Scoring(v.Ctx, p.MatchID); err != nil {
				return err
			}
		}
	}
	return v.Render("desk", page)
}

package web

import (
	"html/template"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
)

func init() {
	addRoutes(func(r router) {
		r.post("/tournaments/:id/enter", signedIn(enterEvent))
		r.post("/tournaments/:id/leave", entrantAct("event.done.left", func(v *visit, id string) error {
			return v.app.Events.Leave(v.ctx, v.viewer, id)
		}))
		r.post("/tournaments/:id/check-in", entrantAct("event.done.checked_in", func(v *visit, id string) error {
			return v.app.Events.CheckIn(v.ctx, v.viewer, id)
		}))
		r.post("/tournaments/:id/rest", entrantAct("event.done.resting", func(v *visit, id string) error {
			return v.app.Events.SetPaused(v.ctx, v.viewer, id, true)
		}))
		r.post("/tournaments/:id/return", entrantAct("event.done.returned", func(v *visit, id string) error {
			return v.app.Events.SetPaused(v.ctx, v.viewer, id, false)
		}))
		r.post("/matches/:id/propose-time", fixtureAct("event.done.proposed", func(v *visit, at time.Time) error {
			return v.app.Events.ProposeTime(v.ctx, v.viewer, v.Param("id"), at)
		}))
		r.post("/matches/:id/accept-time", fixtureAct("event.done.agreed", func(v *visit, at time.Time) error {
			return v.app.Events.AcceptTime(v.ctx, v.viewer, v.Param("id"), at)
		}))
	})
	addFuncs(func(v *visit) template.FuncMap {
		return template.FuncMap{
			"fixtureOf": v.fixtureOf, "reasonText": func(reason *fault.Error) string { return reason.Message(v.lang) },
		}
	})
}

func enterEvent(v *visit) error {
	entry, err := v.app.Events.Enter(v.ctx, v.viewer, v.Param("id"), v.form.text("code"))
	if err != nil {
		return v.refuse(err, showEvent)
	}
	if entry.Status == events.Waiting {
		return v.done(eventPath(v.Param("id")), "event.done.waiting")
	}
	return v.done(eventPath(v.Param("id")), "event.done.entered")
}

// entrantAct does something for an entrant, and returns to the tournament with a notice.
func entrantAct(notice string, act func(v *visit, id string) error) handler {
	return signedIn(func(v *visit) error {
		if err := act(v, v.Param("id")); err != nil {
			return v.refuse(err, showEvent)
		}
		return v.done(eventPath(v.Param("id")), notice)
	})
}

// fixtureAct does something with the time in a league match's form.
func fixtureAct(notice string, act func(v *visit, at time.Time) error) handler {
	return signedIn(func(v *visit) error {
		at := v.form.moment("time")
		if at.IsZero() {
			v.form.reject(fault.Invalid("time", "required"))
		}
		err := v.form.err
		if err == nil {
			err = act(v, at)
		}
		if err != nil {
			return v.refuse(err, showMatch)
		}
		return v.done("/matches/"+v.Param("id"), notice)
	})
}

// fixturePanel is a match's place in its tournament, as one reader sees it.
type fixturePanel struct {
	eventPage
	Pairing events.Pairing
	// Proposed says that the standing proposal is the reader's.
	Proposed bool
}

// fixtureOf is nil for a match outside any tournament.
func (v *visit) fixtureOf(m *play.Match) (*fixturePanel, error) {
	if m.TournamentID == nil {
		return nil, nil
	}
	fixture, err := v.app.Events.Fixture(v.ctx, m.ID)
	if err != nil {
		return nil, err
	}
	event, err := v.app.Events.Get(v.ctx, v.viewer, fixture.Tournament.ID)
	p := fixture.Pairing
	for _, own := range event.Viewer.Matches {
		if own.MatchID == m.ID {
			p = own // It also says what the reader may do.
		}
	}
	return &fixturePanel{
		eventPage: eventPage{Tournament: event, Path: eventPath(event.ID)}, Pairing: p,
		Proposed: p.Proposal != nil && p.Proposal.By.ID == v.viewer.PlayerID,
	}, err
}

package web

import (
	"context"
	"fmt"
	"html/template"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/tournament"
)

var (
	showDesk         = atDesk("desk", deskOverview)
	showDeskSettings = atDesk("settings", func(v *visit, e eventPage) error { return v.render("desk_settings", e) })
)

// reasonedAct is a method of the service that takes a tournament and a line of text.
type reasonedAct func(s *events.Service, ctx context.Context, actor auth.Actor, id, text string) error

func init() {
	addRoutes(func(r router) {
		const desk = "/tournaments/:id/desk"
		r.get(desk, showDesk)
		r.get(desk+"/settings", showDeskSettings)

		r.post(desk+"/start", deskAct(showDesk, "/desk", "desk.done.started", func(v *visit, id string) error {
			return v.app.Events.Start(v.ctx, v.viewer, id, events.SawPlan(v.form.text("plan_id")))
		}))
		r.post(desk+"/release", deskAct(showDesk, "/desk", "desk.done.released", func(v *visit, id string) error {
			return v.app.Events.Release(v.ctx, v.viewer, id, events.SawDraft(v.form.text("draft_id")))
		}))
		r.post(desk+"/pause", deskAct(showDesk, "/desk", "desk.done.paused", withText("reason", (*events.Service).Pause)))
		r.post(desk+"/resume", deskAct(showDesk, "/desk", "desk.done.resumed", withText("reason", (*events.Service).Resume)))
		r.post(desk+"/announce", deskAct(showDesk, "/desk", "desk.done.announced", withText("text", (*events.Service).Announce)))

		setting := func(path, back, notice string, act func(*visit, string) error) {
			r.post(desk+path, deskAct(showDeskSettings, back, notice, act))
		}
		setting("/finish", "/desk", "desk.done.closed", func(v *visit, id string) error {
			return v.app.Events.FinishIn(v.ctx, v.viewer, id, v.form.text("reason"), v.form.number("round", 0))
		})
		setting("/cancel", "", "desk.done.cancelled", withText("reason", (*events.Service).Cancel))
		setting("/organisers", "/desk/settings", "desk.done.saved", withText("username", (*events.Service).AddOrganiser))
		setting("/organisers/remove", "/desk/settings", "desk.done.saved", withText("username", (*events.Service).RemoveOrganiser))
		setting("/step-down", "", "desk.done.stepped_down", func(v *visit, id string) error {
			return v.app.Events.RemoveOrganiser(v.ctx, v.viewer, id, v.viewer.Username)
		})
		setting("/invitation", "/desk/settings", "desk.done.invitation", func(v *visit, id string) error {
			return v.app.Events.RenewInvitation(v.ctx, v.viewer, id)
		})
	})
	addFuncs(func(v *visit) template.FuncMap {
		return template.FuncMap{
			"seen": v.seen, "draftID": events.DraftID,
			"deskOffers": func(id string) (events.DeskOffers, error) { return v.app.Events.DeskOffers(v.ctx, id) },
		}
	})
}

// seen writes the hidden field by which a form names what its reader is looking
// at. A form that comes back for any cause but a conflict still names what it did.
func (v *visit) seen(name string, present any) template.HTML {
	value := fmt.Sprint(present)
	sentBack := v.posted() && v.form.raw(formField) == v.drawing.form && v.form.values.Has(name)
	if sentBack && (v.refusal == nil || v.refusal.Kind != fault.KindConflict) {
		value = v.form.raw(name)
	}
	return template.HTML(fmt.Sprintf(`<input type="hidden" name="%s" value="%s">`, name, template.HTMLEscapeString(value)))
}

// atDesk is inEvent for a page that only organisers see.
func atDesk(tab string, show func(*visit, eventPage) error) handler {
	return signedIn(inEvent(tab, func(v *visit, e eventPage) error {
		if !e.Viewer.Organiser {
			return fault.Forbidden("not_organiser")
		}
		return show(v, e)
	}))
}

// deskAct runs an organiser's act, and goes to the tournament's page at back
// with a notice. If it is refused, the form is shown again.
func deskAct(form handler, back, notice string, act func(v *visit, id string) error) handler {
	return signedIn(func(v *visit) error {
		if err := act(v, v.Param("id")); err != nil {
			return v.refuse(err, form)
		}
		return v.done(eventPath(v.Param("id"))+back, notice)
	})
}

func withText(field string, act reasonedAct) func(*visit, string) error {
	return func(v *visit, id string) error { return act(v.app.Events, v.ctx, v.viewer, id, v.form.text(field)) }
}

type deskPage struct {
	eventPage
	// Draft is the round that waits to be released.
	Draft    []events.Pairing
	Pairings []events.Pairing
	scorings map[scoringKey]events.Scoring
}

// scoringKey is what the rules of a match in a room depend on.
type scoringKey struct {
	stage   tournament.Stage
	toFinal int
}

// ScoringOf says how to ask for the result of one of the page's open matches.
func (page deskPage) ScoringOf(p events.Pairing) events.Scoring {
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

func deskOverview(v *visit, e eventPage) (err error) {
	page := deskPage{eventPage: e, scorings: map[scoringKey]events.Scoring{}}
	if page.Draft, err = v.app.Events.Draft(v.ctx, v.viewer, e.ID); err != nil {
		return err
	}
	if e.Drawn() {
		if page.Pairings, err = v.currentPairings(e); err != nil {
			return err
		}
	}
	for _, p := range page.Pairings {
		key := scoringKey{p.Stage, p.ToFinal}
		if _, known := page.scorings[key]; !known && e.OverTheBoard && p.MatchID != "" && p.Outcome == "" {
			if page.scorings[key], err = v.app.Events.Scoring(v.ctx, p.MatchID); err != nil {
				return err
			}
		}
	}
	return v.render("desk", page)
}

package web

import (
	"cmp"
	"net/http"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// What a new form starts with.
const (
	usualField        = 8
	usualSwissRounds  = 4
	usualDaysPerRound = 7
	usualArenaMinutes = 60
)

// planFormBytes has room for the longest description, in letters that each take twelve bytes to send.
const planFormBytes = 128 << 10

var showPlanEditor = atDesk("edit", func(v *visit, e eventPage) error {
	return v.render("event_plan", v.planForm(planOf(e.Tournament), &e))
})

func init() {
	addRoutes(func(r router) {
		r.get("/tournaments/new", signedIn(showNewPlan))
		r.upload("/tournaments/new", planFormBytes, signedIn(createEvent))
		r.upload("/tournaments/estimate", planFormBytes, signedIn(estimatePlan))
		r.get("/tournaments/:id/edit", showPlanEditor)
		r.upload("/tournaments/:id/edit", planFormBytes, atDesk("edit", updateEvent))
	})
}

func showNewPlan(v *visit) error {
	plan := events.Plan{Format: tournament.SingleElimination}
	plan.Rules.Clock = &match.Clock{InitialSeconds: 300, IncrementSeconds: 3}
	if id := v.QueryParam("copy"); id != "" {
		original, err := v.app.Events.Get(v.ctx, v.viewer, id)
		if err != nil {
			return err
		}
		plan = planOf(original)
		plan.StartsAt = nil
	}
	return v.render("event_plan", v.planForm(plan, nil))
}

// planOf is an event's plan with the clock that it was given by default.
func planOf(event events.Tournament) events.Plan {
	plan := event.Plan
	plan.Rules.Clock = event.Rules.Clock
	return plan
}

func createEvent(v *visit) error {
	plan := v.form.plan(events.Plan{})
	if v.form.err != nil {
		return v.refuse(v.form.err, showNewPlan)
	}
	if v.form.checked("estimate") {
		return v.render("event_plan", v.planForm(plan, nil))
	}
	event, err := v.app.Events.Create(v.ctx, v.viewer, plan)
	if err != nil {
		return v.refuse(err, showNewPlan)
	}
	return v.done(eventPath(event.ID), "plan.created")
}

func updateEvent(v *visit, e eventPage) error {
	var plan events.Plan
	if e.Pending() {
		plan = v.form.plan(e.Plan)
	} else {
		plan = v.form.runningPlan(e.Plan)
	}
	err := v.form.err
	if err == nil && v.form.checked("estimate") {
		return v.render("event_plan", v.planForm(plan, &e))
	}
	if err == nil {
		err = v.app.Events.Update(v.ctx, v.viewer, e.ID, plan, events.SawPlan(v.form.text("plan_id")))
	}
	if err != nil {
		return v.refuse(err, showPlanEditor)
	}
	return v.done(e.Path, "plan.saved")
}

// planEstimate is what the form says about the length of an event.
type planEstimate struct {
	Text     string   `json:"text"`
	Warnings []string `json:"warnings"`
}

// estimatePlan answers the form's script as the organiser types.
func estimatePlan(v *visit) error {
	plan := v.form.plan(events.Plan{})
	return v.JSON(http.StatusOK, v.planEstimate(plan, v.form.number("entrants", usualField)))
}

func (v *visit) planEstimate(plan events.Plan, field int) planEstimate {
	estimate, err := events.EstimatePlan(plan, field)
	if err = cmp.Or(v.form.err, err); err != nil {
		return planEstimate{Text: v.t("plan.no_estimate"), Warnings: []string{sentence(fault.From(err).Message(v.lang))}}
	}
	answer := planEstimate{Text: sentence(v.estimateText(estimate)), Warnings: []string{}}
	for _, warning := range estimate.Warnings {
		answer.Warnings = append(answer.Warnings, v.t("event.warning."+string(warning)))
	}
	return answer
}

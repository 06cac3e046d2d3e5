package deskpages

import (
	"cmp"
	"net/http"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// What a new form starts with.
const (
	usualField        = 8
	usualDaysPerRound = 7
	usualArenaMinutes = 60
)

// planFormBytes has room for the longest description, in letters that each take twelve bytes to send.
const planFormBytes = 128 << 10

var showPlanEditor = atDesk("edit", func(v *ui.Visit, e eventpages.EventPage) error {
	return v.Render("event_plan", newPlanForm(v, planOf(e.Tournament), &e))
})

func showNewPlan(v *ui.Visit) error {
	plan := events.Plan{Format: tournament.Formats()[0]}
	plan.Rules.Clock = &match.Clock{InitialSeconds: 300, IncrementSeconds: 3}
	plan.SeriesID = v.QueryParam("series")
	if id := v.QueryParam("copy"); id != "" {
		if err := v.App.DB.Read(v.Ctx).RequireVisible(v.Viewer, id); err != nil {
			return err
		}
		original, err := v.App.Events.Reading.Get(v.Ctx, v.Viewer, id)
		if err != nil {
			return err
		}
		plan = planOf(original)
		plan.StartsAt, plan.Hall.Timetable, plan.Hall.TimeZone = nil, nil, ""
	}
	if id := v.QueryParam("club"); id != "" {
		plan.ClubID, plan.OverTheBoard = id, true
	}
	if plan.ClubID != "" && clubs.RequireOfficer(v.App.DB.Read(v.Ctx), v.Viewer, plan.ClubID) != nil {
		plan.ClubID, plan.MembersOnly, plan.SeedByClubRating = "", nil, false
	}
	return v.Render("event_plan", newPlanForm(v, plan, nil))
}

// planOf is an event's plan with the clock that it was given by default.
func planOf(event events.Tournament) events.Plan {
	plan := event.Plan
	plan.Rules.Clock = event.Rules.Clock
	return plan
}

func createEvent(v *ui.Visit) error {
	plan := readPlan(v.Form, events.Plan{})
	if v.Form.Err != nil {
		return v.Refuse(v.Form.Err, showNewPlan)
	}
	if v.Form.Checked("estimate") {
		return v.Render("event_plan", newPlanForm(v, plan, nil))
	}
	if v.Form.Checked("repeat") {
		return createSchedule(v, plan)
	}
	event, err := v.App.Events.Plans.Create(v.Ctx, v.Viewer, plan)
	if err != nil {
		return v.Refuse(err, showNewPlan)
	}
	if event.Visibility == storage.Private {
		return v.Done(eventpages.EventPath(event.ID), "plan.created_private")
	}
	return v.Done(eventpages.EventPath(event.ID), "plan.created")
}

func updateEvent(v *ui.Visit, e eventpages.EventPage) error {
	var plan events.Plan
	if e.Pending() {
		plan = readPlan(v.Form, e.Plan)
	} else {
		plan = readRunningPlan(v.Form, e.Plan)
	}
	err := v.Form.Err
	if err == nil && v.Form.Checked("estimate") {
		return v.Render("event_plan", newPlanForm(v, plan, &e))
	}
	if err == nil {
		err = v.App.Events.Plans.Update(v.Ctx, v.Viewer, e.ID, plan, state.SawPlan(v.Form.Text("plan_id")))
	}
	if err != nil {
		return v.Refuse(err, showPlanEditor)
	}
	return v.Done(e.Path, "plan.saved")
}

// planEstimate is what the form says about the length of an event.
type planEstimate struct {
	Text     string   `json:"text"`
	Warnings []string `json:"warnings"`
}

// estimatePlan answers the form's script as the organiser types.
func estimatePlan(v *ui.Visit) error {
	plan := readPlan(v.Form, events.Plan{})
	return v.JSON(http.StatusOK, estimateOf(v, plan, v.Form.Number("entrants", usualField)))
}

func estimateOf(v *ui.Visit, plan events.Plan, field int) planEstimate {
	estimate, err := events.EstimatePlan(plan, field)
	if err = cmp.Or(v.Form.Err, err); err != nil {
		return planEstimate{Text: v.T("plan.no_estimate"), Warnings: []string{ui.Sentence(fault.From(err).Message(v.Lang))}}
	}
	answer := planEstimate{Text: ui.Sentence(eventpages.EstimateText(v, estimate)), Warnings: []string{}}
	for _, warning := range estimate.Warnings {
		answer.Warnings = append(answer.Warnings, v.T("event.warning."+string(warning)))
	}
	return answer
}

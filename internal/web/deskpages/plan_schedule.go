package deskpages

import (
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/schedules"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/ui"
)

// editedSchedule is what the plan form has of the schedule that it edits.
type editedSchedule struct {
	schedules.Schedule
	// Day and Hour are those of its next date.
	Day, Hour string
}

func readTiming(f *ui.Form, start, zone string) schedules.Timing {
	return schedules.Timing{
		FirstStart: start, TimeZone: zone, Repeat: schedules.Repeat(f.Text("repeat")),
		LastDate: f.Text("last_date"), DaysAhead: f.Number("days_ahead", 0),
	}
}

// createSchedule answers the form of a new event that is to repeat.
func createSchedule(v *ui.Visit, plan events.Plan) error {
	wanted := schedules.NewSchedule{Plan: plan, Timing: readTiming(v.Form, v.Form.Text("starts_at"), v.Form.Text("starts_at_zone"))}
	if wanted.FirstStart == "" {
		v.Form.Reject(fault.Invalid("starts_at", "repeat_needs_start"))
	}
	if v.Form.Err != nil {
		return v.Refuse(v.Form.Err, showNewPlan)
	}
	schedule, err := v.App.Events.Schedules.Create(v.Ctx, v.Viewer, wanted)
	if err != nil {
		refusal := fault.From(err)
		if refusal.Field == "first_start" {
			refusal.Field = "starts_at"
		}
		return v.Refuse(refusal, showNewPlan)
	}
	return v.Done(events.SchedulePath(schedule.ID), "schedule.done.created")
}

func showScheduleEditor(v *ui.Visit) error {
	schedule, err := v.App.Events.Schedules.Managed(v.Ctx, v.Viewer, v.Param("id"))
	if err != nil {
		return err
	}
	plan := schedule.Plan
	plan.Rules.Clock = schedule.Rules.Clock
	form := newPlanForm(v, plan, nil)
	form.Schedule = &editedSchedule{Schedule: schedule}
	form.Schedule.Day, form.Schedule.Hour, _ = strings.Cut(schedule.NextUsual, "T")
	return v.Render("event_plan", form)
}

func updateSchedule(v *ui.Visit) error {
	stored, err := v.App.Events.Schedules.Managed(v.Ctx, v.Viewer, v.Param("id"))
	if err != nil {
		return err
	}
	day := v.Form.Text("day")
	if strings.HasPrefix(stored.NextUsual, day+"T") && v.Form.Text("repeat") == string(stored.Repeat) {
		day, _, _ = strings.Cut(stored.FirstStart, "T") // The rule is the same, and keeps its earlier dates.
	}
	wanted := schedules.NewSchedule{
		Plan: readPlan(v.Form, stored.Plan), Timing: readTiming(v.Form, day+"T"+v.Form.Text("hour"), v.Form.Text("time_zone")),
	}
	version := int64(v.Form.Number("version", 0))
	if err = v.Form.Err; err == nil {
		_, err = v.App.Events.Schedules.Update(v.Ctx, v.Viewer, stored.ID, wanted, version)
	}
	if err != nil {
		return v.Refuse(err, showScheduleEditor)
	}
	return v.Done(events.SchedulePath(stored.ID), "plan.saved")
}

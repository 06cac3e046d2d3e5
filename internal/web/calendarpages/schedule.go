package calendarpages

import (
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/schedules"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/web/ui"
)

const (
	datesAtFirst     = 12
	schedulesPerPage = 24
)

func listSchedules(v *ui.Visit) error {
	query := schedules.ScheduleQuery{Club: v.Form.Text("club"), Request: paging.Request{Limit: schedulesPerPage, Cursor: v.Form.Text("cursor")}}
	if v.Form.Checked("mine") {
		query.Organiser = v.Viewer.Username
	}
	list, err := v.App.Events.Schedules.List(v.Ctx, v.Viewer, query)
	if err != nil {
		return err
	}
	return v.Render("schedule_list", list)
}

func clubSchedules(v *ui.Visit, clubID string) (paging.List[schedules.Schedule], error) {
	return v.App.Events.Schedules.List(v.Ctx, v.Viewer, schedules.ScheduleQuery{Club: clubID, Request: paging.Request{Limit: schedulesPerPage}})
}

// scheduleOf is the schedule that made an event, or nil if it has ended or is not for this reader.
func scheduleOf(v *ui.Visit, id string) (*schedules.Schedule, error) {
	schedule, err := v.App.Events.Schedules.Get(v.Ctx, v.Viewer, id)
	if fault.Is(err, "not_found") {
		return nil, nil
	}
	return &schedule, err
}

type schedulePage struct {
	schedules.Schedule
	Path  string
	Dates []schedules.ScheduleDate
	More  bool
}

func showSchedule(v *ui.Visit) (err error) {
	page := schedulePage{Path: events.SchedulePath(v.Param("id"))}
	if page.Schedule, err = v.App.Events.Schedules.Get(v.Ctx, v.Viewer, v.Param("id")); err != nil {
		return err
	}
	if page.Dates, err = v.App.Events.Schedules.Dates(v.Ctx, v.Viewer, page.ID); err != nil {
		return err
	}
	if page.More = len(page.Dates) > datesAtFirst && v.QueryParam("dates") == ""; page.More {
		page.Dates = page.Dates[:datesAtFirst]
	}
	return v.Render("schedule", page)
}

func endSchedule(v *ui.Visit) error {
	if err := v.App.Events.Schedules.End(v.Ctx, v.Viewer, v.Param("id")); err != nil {
		return err
	}
	return v.Done("/schedules", "schedule.done.ended")
}

func showDate(v *ui.Visit) error {
	schedule, err := v.App.Events.Schedules.Managed(v.Ctx, v.Viewer, v.Param("id"))
	if err != nil {
		return err
	}
	dates, err := v.App.Events.Schedules.Dates(v.Ctx, v.Viewer, schedule.ID)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(dates, func(d schedules.ScheduleDate) bool { return d.Day == v.Param("day") && d.CanChange })
	if at < 0 {
		return fault.NotFound("date")
	}
	day, hour, _ := strings.Cut(dates[at].LocalStart, "T")
	return v.Render("schedule_date", map[string]any{"Schedule": schedule, "Date": dates[at], "Day": day, "Hour": hour})
}

func changeDate(v *ui.Visit) error {
	change := schedules.DateChange{Start: v.Form.Text("day") + "T" + v.Form.Text("hour"), Name: v.Form.Text("name"), Place: v.Form.Text("place")}
	return applyToDate(v, change, showDate, "schedule.done.changed")
}

func setSkipped(skip bool, done string) ui.Handler {
	return func(v *ui.Visit) error { return applyToDate(v, schedules.DateChange{Skip: skip}, showSchedule, done) }
}

func applyToDate(v *ui.Visit, change schedules.DateChange, show ui.Handler, done string) error {
	change.Version = int64(v.Form.Number("version", 0))
	err := v.Form.Err
	if err == nil {
		_, err = v.App.Events.Schedules.ChangeDate(v.Ctx, v.Viewer, v.Param("id"), v.Param("day"), change)
	}
	if err != nil {
		return v.Refuse(err, show)
	}
	path := events.SchedulePath(v.Param("id"))
	if v.Form.Checked("all") {
		path += "?dates=all"
	}
	return v.Done(path, done)
}

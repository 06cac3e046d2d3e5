// Package calendarpages is the pages of repeating events, and the calendar.
package calendarpages

import (
	"html/template"

	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes, Funcs: template.FuncMap{
	"clubSchedules": clubSchedules,
	"localStart":    localStart,
	"ruleText":      ruleText,
	"scheduleOf":    scheduleOf,
}}

func routes(r ui.Router) {
	r.Get("/calendar", showMonth)
	r.Get("/schedules", listSchedules)
	r.Get("/schedules/:id", showSchedule)
	r.Post("/schedules/:id/delete", ui.SignedIn(endSchedule))
	r.Get("/schedules/:id/dates/:day", ui.SignedIn(showDate))
	r.Post("/schedules/:id/dates/:day", ui.SignedIn(changeDate))
	r.Post("/schedules/:id/dates/:day/skip", ui.SignedIn(setSkipped(true, "schedule.done.skipped")))
	r.Post("/schedules/:id/dates/:day/restore", ui.SignedIn(setSkipped(false, "schedule.done.restored")))
}

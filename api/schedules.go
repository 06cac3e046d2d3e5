package api

import (
	"net/http"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/schedules"
	"github.com/damiera/damiera/internal/platform/paging"
)

type (
	scheduleEdit struct {
		schedules.NewSchedule
		Version int64 `json:"version,omitempty" doc:"If given, the change is refused unless this is the schedule's version."`
	}
	dateOfSchedule struct {
		ID  string `path:"id"`
		Day string `path:"day" doc:"The day that the rule gives, such as 2027-03-25."`
	}
	changeOfDate struct {
		ID   string `path:"id"`
		Day  string `path:"day" doc:"The day that the rule gives, such as 2027-03-25."`
		Body schedules.DateChange
	}
)

func scheduleRoutes(s *server) {
	service := s.Events.Schedules
	about := func(at, id, summary string) route { return route{at: at, id: id, tag: "Schedules", summary: summary} }
	managing := func(at, id, summary string) route {
		r := about(at, id, summary)
		r.scope = auth.ScopeOrganise
		return r
	}
	create := managing("POST /schedules", "createSchedule", "Create an event that repeats")
	create.status = http.StatusCreated
	handle(s, create, func(c *call, in *withBody[schedules.NewSchedule]) (schedules.Schedule, error) {
		return service.Create(c, c.actor, in.Body)
	})
	handle(s, about("GET /schedules", "listSchedules", "List schedules, newest first"),
		func(c *call, in *schedules.ScheduleQuery) (paging.List[schedules.Schedule], error) {
			return service.List(c, c.actor, *in)
		})
	handleAct(s, about("GET /schedules/{id}", "getSchedule", "Read a schedule"), service.Get)
	handle(s, managing("PUT /schedules/{id}", "updateSchedule", "Replace its plan and timing; events that have not begun follow"),
		func(c *call, in *idWithBody[scheduleEdit]) (schedules.Schedule, error) {
			return service.Update(c, c.actor, in.ID, in.Body.NewSchedule, in.Body.Version)
		})
	handleEmpty(s, managing("DELETE /schedules/{id}", "endSchedule", "End it; events that somebody has entered stay"),
		func(c *call, in *byID) error { return service.End(c, c.actor, in.ID) })
	handle(s, about("GET /schedules/{id}/dates", "listScheduleDates", "List its coming dates, with those that are skipped"),
		func(c *call, in *pageOfID) (paging.List[schedules.ScheduleDate], error) {
			return pageOf[schedules.ScheduleDate](in.Request)(service.Dates(c, c.actor, in.ID))
		})
	handle(s, managing("PUT /schedules/{id}/dates/{day}", "changeScheduleDate", "Skip or change one date"),
		func(c *call, in *changeOfDate) (schedules.Schedule, error) {
			return service.ChangeDate(c, c.actor, in.ID, in.Day, in.Body)
		})
	handle(s, managing("DELETE /schedules/{id}/dates/{day}", "restoreScheduleDate", "Put one date back as the rule has it"),
		func(c *call, in *dateOfSchedule) (schedules.Schedule, error) {
			return service.ChangeDate(c, c.actor, in.ID, in.Day, schedules.DateChange{})
		})
	handle(s, about("GET /calendar", "getCalendar", "List the events and the coming dates between two days"),
		func(c *call, in *reading.Search) (schedules.Calendar, error) {
			return service.Calendar(c, c.actor, *in)
		})
}

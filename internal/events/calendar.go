package events

import (
	"time"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// SchedulePath is the address of a schedule's page.
func SchedulePath(id string) string { return "/schedules/" + id }

// CalendarDate is a tournament, or a date of a schedule for which one is still to be made.
type CalendarDate struct {
	StartsAt     time.Time         `json:"starts_at"`
	Name         string            `json:"name"`
	Place        string            `json:"place,omitempty"`
	ClubID       string            `json:"club_id,omitempty"`
	Format       tournament.Format `json:"format"`
	Variant      string            `json:"variant"`
	OverTheBoard bool              `json:"over_the_board"`
	Status       storage.Status    `json:"status" enum:"pending,active,paused,finished,cancelled"`
	TournamentID string            `json:"tournament_id,omitempty" doc:"Absent until the event is made."`
	ScheduleID   string            `json:"schedule_id,omitempty" doc:"With day, names a date whose event is still to be made."`
	Day          string            `json:"day,omitempty"`

	// Plan and Version are the schedule's, for a date whose event is still to be made.
	Plan    Plan  `json:"-"`
	Version int64 `json:"-"`
}

// Path is the address of the page that tells of the date.
func (d CalendarDate) Path() string {
	if d.TournamentID == "" {
		return SchedulePath(d.ScheduleID)
	}
	return PagePath(d.TournamentID)
}

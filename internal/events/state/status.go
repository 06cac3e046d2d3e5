package state

import (
	"cmp"
	"slices"
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
)

// RequireStatus refuses an act unless the tournament has one of the given statuses.
func (s *State) RequireStatus(statuses ...storage.Status) error {
	if slices.Contains(statuses, s.Row.Status) {
		return nil
	}
	codes := map[storage.Status]string{
		storage.Pending: "tournament_not_started", storage.Active: "tournament_started", storage.Paused: "tournament_paused",
	}
	return fault.Conflict(cmp.Or(codes[s.Row.Status], "tournament_over"))
}

// RequireRunning refuses an act unless the event has started and not ended.
func (s *State) RequireRunning() error { return s.RequireStatus(storage.Active, storage.Paused) }

// RequireUnfinished refuses an act on an event that is over.
func (s *State) RequireUnfinished() error {
	return s.RequireStatus(storage.Pending, storage.Active, storage.Paused)
}

// RefusePause says why an entrant cannot take a break now, or is nil.
func (s *State) RefusePause() error {
	if !s.Traits().Continuous {
		return fault.Conflict("arena_only")
	}
	return s.RequireRunning()
}

// CheckInOpensAt is zero unless the check-in is timed.
func (s *State) CheckInOpensAt() instant.Wall {
	if !s.Plan.CheckIn || s.Plan.CheckInMinutes == 0 || s.Row.StartsAt == 0 {
		return 0
	}
	return s.Row.StartsAt.Add(-time.Duration(s.Plan.CheckInMinutes) * time.Minute)
}

func (s *State) CheckInOpen(now instant.Wall) bool {
	return s.Plan.CheckIn && s.Row.Status == storage.Pending && now >= s.CheckInOpensAt()
}

// remindBefore is how long before its start an event without timed check-in calls its entrants.
const remindBefore = 15 * time.Minute

// ReminderAt is when the entrants are called, or zero without a start time.
func (s *State) ReminderAt() instant.Wall {
	if s.Row.StartsAt == 0 {
		return 0
	}
	return cmp.Or(s.CheckInOpensAt(), s.Row.StartsAt.Add(-remindBefore))
}

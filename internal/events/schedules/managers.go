package schedules

import (
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// managerTest returns the test of whether the actor may change a schedule. A
// club's belongs to its officers, and any other to its author.
func managerTest(r storage.Reader, actor auth.Actor) (func(*storage.Schedule) bool, error) {
	if actor.Require(auth.ScopeOrganise) != nil {
		return func(*storage.Schedule) bool { return false }, nil
	}
	managed, err := r.SchedulesManagedBy(actor.PlayerID)
	return func(row *storage.Schedule) bool {
		return actor.RequireAdmin() == nil || slices.Contains(managed, row.ID)
	}, err
}

// requireManager finds a schedule for one who may change it.
func requireManager(r storage.Reader, actor auth.Actor, id string) (*storage.Schedule, error) {
	if err := actor.Require(auth.ScopeOrganise); err != nil {
		return nil, err
	}
	row, err := r.Schedule(actor, id)
	if err != nil {
		return nil, err
	}
	manages, err := managerTest(r, actor)
	if err == nil && !manages(row) {
		err = fault.Forbidden("not_schedule_manager")
	}
	return row, err
}

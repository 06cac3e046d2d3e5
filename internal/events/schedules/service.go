// Package schedules creates the tournaments that repeat, each shortly before it is due.
package schedules

import (
	"github.com/damiera/damiera/internal/events/plans"
	"github.com/damiera/damiera/internal/events/running"
)

// Service keeps all schedules.
type Service struct {
	*running.Runner
	plans *plans.Service
}

// New returns the service.
func New(runner *running.Runner, planner *plans.Service) *Service {
	return &Service{Runner: runner, plans: planner}
}

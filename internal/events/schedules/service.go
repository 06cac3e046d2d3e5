// Package schedules creates the tournaments that repeat, each shortly before it is due.
//
// All that a schedule does happens under its row's lock, and a date's tournament
// is stored together with the mark that it was made. So any number of servers
// may look for work at once.
package schedules

import (
	"time"

	"github.com/damiera/damiera/internal/events/plans"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/storage"
)

const sweepEvery = 5 * time.Second

// Service keeps all schedules.
type Service struct {
	*running.Runner
	plans   *plans.Service
	reading *reading.Service
}

// New returns the service.
func New(runner *running.Runner, reader *reading.Service, planner *plans.Service) *Service {
	s := &Service{Runner: runner, plans: planner, reading: reader}
	s.Sweep("make scheduled events", sweepEvery, s.advanceDue)
	s.Sweep("remove unentered events", sweepEvery, s.removeUnentered)
	s.Sweep("undate forgotten events", core.TidyEvery, s.undateForgotten)
	s.OnErase(func(tx *storage.Tx, playerID string) error { return tx.WakeSchedulesOf(playerID) })
	s.Redacted.Add(redact)
	s.EventDeleted.Add(func(tx *storage.Tx, id string) error { return tx.SkipDateOf(id) })
	return s
}

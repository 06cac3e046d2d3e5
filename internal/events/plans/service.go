// Package plans takes a tournament from its creation to its draw: the plan, its
// organisers, the seeds and the start.
package plans

import (
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
)

// Service makes and changes plans.
type Service struct {
	*running.Runner
	reading *reading.Service
}

// New returns the service.
func New(runner *running.Runner, reader *reading.Service) *Service {
	s := &Service{Runner: runner, reading: reader}
	s.HandleJob(running.StartJob, s.startOnTime)
	s.Sweep("index tournaments", indexEvery, s.indexOld)
	return s
}

// Package swissdesk has the acts that a Swiss brought with it, open to any format
// with the trait: requested byes, forbidden pairs, pairing by hand and TRF files.
package swissdesk

import (
	"github.com/damiera/damiera/internal/events/plans"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
)

// Service carries out those acts.
type Service struct {
	*running.Runner
	reading *reading.Service
	plans   *plans.Service
}

// New returns the service.
func New(runner *running.Runner, reader *reading.Service, planner *plans.Service) *Service {
	return &Service{Runner: runner, reading: reader, plans: planner}
}

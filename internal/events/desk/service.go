// Package desk is the organiser's part in a running tournament: results and
// their corrections, acts on a board, releasing a round, pausing and ending.
package desk

import (
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
)

// Service carries out the acts of the desk.
type Service struct {
	*running.Runner
	reading *reading.Service
}

// New returns the service.
func New(runner *running.Runner, reader *reading.Service) *Service {
	return &Service{Runner: runner, reading: reader}
}

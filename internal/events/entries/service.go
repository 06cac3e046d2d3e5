// Package entries decides who takes part: those who enter by themselves, those
// whom an organiser enters, latecomers, and those who leave or are taken out.
package entries

import (
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
)

// Service keeps the entries of all tournaments.
type Service struct {
	*running.Runner
	reading *reading.Service
}

// New returns the service.
func New(runner *running.Runner, reader *reading.Service) *Service {
	return &Service{Runner: runner, reading: reader}
}

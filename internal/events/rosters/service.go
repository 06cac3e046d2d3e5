// Package rosters enters a whole list of people from a file, after a preview.
package rosters

import (
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
)

// Service imports rosters.
type Service struct {
	*running.Runner
	reading *reading.Service
}

// New returns the service.
func New(runner *running.Runner, reader *reading.Service) *Service {
	return &Service{Runner: runner, reading: reader}
}

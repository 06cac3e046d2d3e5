// Package league lets players arrange their matches, and chases those that
// approach their play-by date.
package league

import (
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
)

// Service looks after the fixtures of leagues.
type Service struct {
	*running.Runner
	reading *reading.Service
}

// New returns the service.
func New(runner *running.Runner, reader *reading.Service) *Service {
	s := &Service{Runner: runner, reading: reader}
	s.HandleJob(running.LeagueJob, s.chaseFixtures)
	return s
}

// Package clubratings rates a club's players by its results over the board.
package clubratings

import (
	"github.com/damiera/damiera/internal/events/running"
)

// Service keeps the clubs' ratings.
type Service struct {
	*running.Runner
}

// New returns the service.
func New(runner *running.Runner) *Service {
	return &Service{Runner: runner}
}

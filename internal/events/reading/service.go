// Package reading shows tournaments: lists, standings, rounds, brackets and logs.
package reading

import (
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/live"
	"github.com/damiera/damiera/internal/storage"
)

// Service reads tournaments, and changes nothing.
type Service struct {
	*core.Core
	States *state.Store
}

// New returns the service.
func New(c *core.Core, states *state.Store) *Service {
	s := &Service{Core: c, States: states}
	c.Hub.Serve(core.TournamentTopic, live.Source{
		Subject: storage.TournamentSubject, Load: s.liveSummary, Table: storage.TournamentTable, Pace: livePace,
	})
	return s
}

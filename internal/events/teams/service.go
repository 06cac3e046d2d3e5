// Package teams keeps the teams of an event: their players and captains, their
// line-ups, and substitutions. Package running seats and scores their encounters.
package teams

import (
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// Service keeps the teams of all tournaments.
type Service struct {
	*running.Runner
	reading *reading.Service
}

// New returns the service.
func New(runner *running.Runner, reader *reading.Service) *Service {
	s := &Service{Runner: runner, reading: reader}
	s.EventDeleted.Add(forgetNames)
	return s
}

// forgetNames leaves of a deleted tournament's teams only their handles, which are never given again.
func forgetNames(tx *storage.Tx, id string) error {
	entrants, err := tx.EntrantPlayers(id)
	if err != nil {
		return err
	}
	for _, entrant := range entrants {
		if entrant.Kind == storage.Team {
			if err := players.RenameTeam(tx, entrant.ID, ""); err != nil {
				return err
			}
		}
	}
	return nil
}

// teamOf returns the entry of the team with a handle, ready to be edited.
func teamOf(c *running.Change, handle string) (*storage.Entry, error) {
	entry, err := c.EntryOf(handle)
	if fault.Is(err, "not_found") || err == nil && !c.IsTeam(entry) {
		return nil, fault.NotFound("team")
	}
	return entry, err
}

// Package careers follows a person through all their events: it lists their results,
// moves them to another participant in a merge or a claim, and takes their name off them.
package careers

import (
	"context"
	"errors"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

const attempts = 3

var errMovedOn = errors.New("the person was entered or merged meanwhile")

// Service keeps the careers of all people.
type Service struct {
	*running.Runner
	reading *reading.Service
	people  *persons.Service
}

// New returns the service.
func New(runner *running.Runner, reader *reading.Service, people *persons.Service) *Service {
	s := &Service{Runner: runner, reading: reader, people: people}
	runner.Renamed.Add(s.showNames)
	return s
}

// showNames brings new names to the live pages of events.
func (s *Service) showNames(tx *storage.Tx, playerIDs []string) error {
	tournamentIDs, err := tx.UnfinishedTournamentsOfAny(playerIDs)
	for _, id := range tournamentIDs {
		if err := s.ScheduleFor(tx, id, running.RefreshJob); err != nil {
			return err
		}
	}
	return err
}

// reach is what an act on a career touches. The tournaments are in order.
type reach struct {
	tournamentIDs, playerIDs []string
	// first, if set, changes the rows that are locked before tournaments.
	first func(*storage.Tx) error
}

// An act changes the tournaments that are in its reach.
type act func(*storage.Tx, []*running.Change) error

// across runs an act in one transaction. Tournaments are locked before players, so
// survey, which also checks who asks, is run again once nobody else can enter the person.
func (s *Service) across(ctx context.Context, actor auth.Actor, survey func(storage.Reader) (reach, error), do act) error {
	for range attempts {
		seen, err := survey(s.DB.Read(ctx))
		for _, id := range seen.tournamentIDs {
			if err == nil {
				err = s.States.Warm(ctx, id)
			}
		}
		if err != nil {
			return err
		}
		err = s.DB.WriteLarge(ctx, func(tx *storage.Tx) error {
			changes, err := s.lock(tx, actor, seen)
			if err != nil {
				return err
			}
			now, err := survey(tx.Reader)
			if err != nil {
				return err
			}
			if !slices.Equal(now.tournamentIDs, seen.tournamentIDs) || !slices.Equal(now.playerIDs, seen.playerIDs) {
				return errMovedOn
			}
			return do(tx, changes)
		})
		if !errors.Is(err, errMovedOn) {
			return err
		}
	}
	return fault.Conflict("record_changed")
}

func (s *Service) lock(tx *storage.Tx, actor auth.Actor, seen reach) (changes []*running.Change, err error) {
	if err := tx.Expect(storage.Many); err != nil {
		return nil, err
	}
	if seen.first != nil {
		if err := seen.first(tx); err != nil {
			return nil, err
		}
	}
	for _, id := range seen.tournamentIDs {
		row, err := tx.LockTournament(id)
		if err != nil {
			return nil, err
		}
		stored, err := s.States.Load(tx.Reader, row)
		if err != nil {
			return nil, err
		}
		changes = append(changes, s.NewChange(tx, actor, stored))
	}
	return changes, tx.LockPlayers(seen.playerIDs...)
}

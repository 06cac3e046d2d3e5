// Package running is the one way in which a tournament changes, and advances it
// from round to round.
//
// What is due comes from package tournament, and the matches are played by
// package play. When one ends, a durable job takes its result in and pairs
// outside any transaction, then commits if the tournament's version is still
// the one it paired from.
package running

import (
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/jobs"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
)

// The kinds of job, which are stored. Each has a tournament's id as its subject.
const (
	AdvanceJob  = "tournament.advance"
	StartJob    = "tournament.start"
	arenaEndJob = "tournament.arena_end"
	LeagueJob   = "tournament.league"
	RefreshJob  = "tournament.refresh"
)

// Runner changes and advances tournaments.
type Runner struct {
	*core.Core
	Play   *play.Service
	States *state.Store
	// Saved hears of every change to a tournament, once its rows are written.
	Saved core.Hook[*Change]

	advancing pairingLocks
}

// New returns a runner that hears of the end of every tournament match.
func New(c *core.Core, states *state.Store, matches *play.Service) *Runner {
	s := &Runner{Core: c, Play: matches, States: states}
	s.HandleJob(AdvanceJob, s.Advance)
	s.HandleJob(arenaEndJob, s.endArena)
	s.HandleJob(RefreshJob, s.refresh)
	c.OnErase(func(tx *storage.Tx, playerID string) error { return tx.ErasePersonalData(playerID, "desk_acts") })
	matches.OnMatchBegin(func(tx *storage.Tx, m *storage.Match) error { return s.ScheduleFor(tx, m.TournamentID, RefreshJob) })
	matches.OnMatchEnd(func(tx *storage.Tx, m *storage.Match) error { return s.ScheduleFor(tx, m.TournamentID, AdvanceJob) })
	matches.OnGameEnd(func(tx *storage.Tx, g *storage.Game) error { return s.ScheduleFor(tx, g.TournamentID, AdvanceJob) })
	return s
}

// HandleJob sets the handler of a kind of job whose subject is a tournament. One that has been deleted needs nothing.
func (s *Runner) HandleJob(kind string, handler jobs.Handler) {
	s.Jobs.Handle(kind, func(ctx context.Context, id string) error { return unlessDeleted(handler(ctx, id)) })
}

func unlessDeleted(err error) error {
	if err != nil && fault.From(err).Key == fault.From(storage.TournamentSubject.Missing()).Key {
		return nil
	}
	return err
}

// ScheduleFor stores a job for the tournament of a match or game, if it has one.
func (s *Runner) ScheduleFor(tx *storage.Tx, tournamentID, job string) error {
	if tournamentID == "" {
		return nil
	}
	return s.Jobs.Schedule(tx, job, tournamentID, 0)
}

// refresh raises a tournament's version, so that its live pages show a change that is no result.
func (s *Runner) refresh(ctx context.Context, id string) error {
	return s.Write(ctx, auth.Actor{}, id, func(*Change) error { return nil })
}

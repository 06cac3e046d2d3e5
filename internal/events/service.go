// Package events runs tournaments: entries, the draw, the organiser's desk and
// the advance from round to round.
//
// What is due comes from package tournament, and the matches are played by
// package play. When one ends, a durable job takes its result in and pairs
// outside any transaction, then commits if the tournament's version is still
// the one it paired from.
package events

import (
	"context"
	"slices"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/live"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
)

// The kinds of job, which are stored. Each has a tournament's id as its subject.
const (
	advanceJob  = "tournament.advance"
	startJob    = "tournament.start"
	arenaEndJob = "tournament.arena_end"
	leagueJob   = "tournament.league"
	refreshJob  = "tournament.refresh"
)

// livePace keeps a busy arena from reloading its spectators' pages without rest.
const livePace = 500 * time.Millisecond

// Service runs all tournaments.
type Service struct {
	*core.Core
	play      *play.Service
	cache     cache
	advancing turnstiles
}

// New returns the service.
func New(c *core.Core, matches *play.Service) *Service {
	s := &Service{Core: c, play: matches}
	c.Jobs.Handle(advanceJob, s.advance)
	c.Jobs.Handle(startJob, s.startOnTime)
	c.Jobs.Handle(arenaEndJob, s.endArena)
	c.Jobs.Handle(leagueJob, s.chaseFixtures)
	c.Jobs.Handle(refreshJob, s.refresh)
	c.Hub.Serve(core.TournamentTopic,
		live.Source{Load: s.snapshot, Versions: storage.Reader.TournamentVersions, Pace: livePace})
	matches.OnMatchBegin(func(tx *storage.Tx, m *storage.Match) error { return s.scheduleFor(tx, m.TournamentID, refreshJob) })
	matches.OnMatchEnd(func(tx *storage.Tx, m *storage.Match) error { return s.scheduleFor(tx, m.TournamentID, advanceJob) })
	matches.OnGameEnd(func(tx *storage.Tx, g *storage.Game) error { return s.scheduleFor(tx, g.TournamentID, advanceJob) })
	return s
}

// scheduleFor stores a job for the tournament of a match or game, if it has one.
func (s *Service) scheduleFor(tx *storage.Tx, tournamentID, job string) error {
	if tournamentID == "" {
		return nil
	}
	return s.Jobs.Schedule(tx, job, tournamentID, 0)
}

// refresh raises a tournament's version, so that its live pages show a change that is no result.
func (s *Service) refresh(ctx context.Context, id string) error {
	return s.write(ctx, auth.Actor{}, id, func(*change) error { return nil })
}

func (s *Service) snapshot(ctx context.Context, id string) (live.Snapshot, error) {
	r := s.DB.Read(ctx)
	row, err := r.Tournament(id)
	if err != nil {
		return live.Snapshot{}, err
	}
	summaries, err := s.summaries(r, row)
	if err != nil {
		return live.Snapshot{}, err
	}
	return live.Snapshot{Version: row.Version, Data: summaries[0]}, nil
}

func mayOrganise(actor auth.Actor, organisers []*storage.Player) bool {
	return actor.RequireAdmin() == nil ||
		slices.ContainsFunc(organisers, func(p *storage.Player) bool { return p.ID == actor.PlayerID })
}

func mayOwn(actor auth.Actor, row *storage.Tournament) bool {
	return actor.PlayerID == row.OwnerID || actor.RequireAdmin() == nil
}

func pageOf(id string) string { return "/tournaments/" + id }

func deskOf(id string) string { return pageOf(id) + "/desk" }

func matchPage(matchID string) string { return "/matches/" + matchID }

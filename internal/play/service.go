// Package play runs matches and their games: it arbitrates moves, keeps the
// clocks, and carries a match from one game to the next.
//
// Methods that take an actor are for players. Those that take a transaction are
// for the other services, which check permissions themselves.
package play

import (
	"context"
	"time"

	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/live"
	"github.com/damiera/damiera/internal/storage"
)

// Reasons why a game or a match ended, besides those of the engine.
const (
	ByAgreement   = "agreement"
	ByResignation = "resignation"
	ByTimeout     = "timeout"
	ByAbandonment = "abandonment"
	ByForfeit     = "forfeit"
	ByArbiter     = "arbiter"
	// ByBye is for matches only.
	ByBye = "bye"
)

// Service runs all matches.
type Service struct {
	*core.Core
	// ResultStored hears of each result that a match gains, changes or loses, once the match is saved.
	ResultStored core.Hook[ResultNews]
	// MatchesDeleted gives the id of a tournament whose matches are locked, before they go.
	MatchesDeleted core.Hook[string]

	cache     *gameCache
	deadlines deadlines

	matchBegun  []func(*storage.Tx, *storage.Match) error
	matchEnded  []func(*storage.Tx, *storage.Match) error
	gameEnded   []func(*storage.Tx, *storage.Game) error
	gameChanged []func(*storage.Game)
}

// New returns the service.
func New(c *core.Core) *Service {
	s := &Service{Core: c, cache: newGameCache(), deadlines: newDeadlines()}
	s.followNames()
	c.Go(s.keepTime)
	c.Sweep("deadlines", sweepEvery, s.sweep)
	c.Sweep("forget leavers", sweepEvery, s.forgetLeavers)
	c.Every("forget games", time.Minute, func(context.Context) error { s.cache.dropOld(); return nil })
	c.Hub.Serve(core.GameTopic, live.Source{Subject: storage.GameSubject, Load: s.gameSnapshot, Table: storage.GameTable})
	c.Hub.ServeView(boardTopic, core.GameTopic, func(game any) any { return game.(*Game).WithEffects() })
	c.Hub.Serve(core.MatchTopic, live.Source{Subject: storage.MatchSubject, Load: s.matchSnapshot, Table: storage.MatchTable})
	return s
}

// OnMatchBegin adds a hook to the transaction in which the players of a scheduled match begin it.
func (s *Service) OnMatchBegin(hook func(*storage.Tx, *storage.Match) error) {
	s.matchBegun = append(s.matchBegun, hook)
}

// OnMatchEnd adds a hook to the transaction that finishes a match or changes
// its result. Byes are born finished, and do not call it.
func (s *Service) OnMatchEnd(hook func(*storage.Tx, *storage.Match) error) {
	s.matchEnded = append(s.matchEnded, hook)
}

// OnGameEnd adds a hook to the transaction that finishes a game.
func (s *Service) OnGameEnd(hook func(*storage.Tx, *storage.Game) error) {
	s.gameEnded = append(s.gameEnded, hook)
}

// OnGameChange adds an observer of each game that this process creates or
// changes, called after the commit. It must neither block nor alter the game.
func (s *Service) OnGameChange(observer func(*storage.Game)) {
	s.gameChanged = append(s.gameChanged, observer)
}

func (s *Service) gameSnapshot(ctx context.Context, id string) (live.Snapshot, error) {
	game, err := s.Game(ctx, id)
	if err != nil {
		return live.Snapshot{}, err
	}
	return live.Snapshot{Version: game.Version, Data: game}, nil
}

func (s *Service) matchSnapshot(ctx context.Context, id string) (live.Snapshot, error) {
	match, err := s.Match(ctx, id)
	if err != nil {
		return live.Snapshot{}, err
	}
	return live.Snapshot{Version: match.Version, Data: match}, nil
}

// Package withdrawal takes a deleted or suspended player out of everything in
// progress, so that no opponent or tournament waits for them.
package withdrawal

import (
	"context"

	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/lobby"
	"github.com/damiera/damiera/internal/storage"
)

const withdrawJob = "withdraw_player"

// Service withdraws players.
type Service struct {
	*core.Core
	play       *play.Service
	lobby      *lobby.Service
	fromEvents func(ctx context.Context, playerID string) error
}

// New returns the service. fromEvents withdraws a player from every tournament.
func New(c *core.Core, games *play.Service, l *lobby.Service, fromEvents func(context.Context, string) error) *Service {
	s := &Service{Core: c, play: games, lobby: l, fromEvents: fromEvents}
	c.Jobs.Handle(withdrawJob, s.Withdraw)
	return s
}

// Schedule has Withdraw run once tx commits.
func (s *Service) Schedule(tx *storage.Tx, playerID string) error {
	return s.Jobs.Schedule(tx, withdrawJob, playerID, 0)
}

// CancelChallenges withdraws those from and to a player. Call it before locking the player.
func (s *Service) CancelChallenges(tx *storage.Tx, playerID string) error {
	return s.lobby.WithdrawChallenges(tx, playerID, func(*storage.Challenge) bool { return true })
}

// Withdraw concedes a player's matches and leaves their tournaments, unless
// they are in good standing again. It may be called any number of times.
func (s *Service) Withdraw(ctx context.Context, playerID string) error {
	player, err := s.DB.Read(ctx).Player(playerID)
	if err != nil || player.Kind != storage.Deleted && !player.Suspended {
		return err
	}
	if err := s.DB.Write(ctx, func(tx *storage.Tx) error { return s.CancelChallenges(tx, playerID) }); err != nil {
		return err
	}
	matchIDs, err := s.DB.Read(ctx).OpenChallengeMatchesOf(playerID)
	for i := 0; err == nil && i < len(matchIDs); i++ {
		err = s.concede(ctx, matchIDs[i], playerID)
	}
	if err != nil {
		return err
	}
	return s.fromEvents(ctx, playerID)
}

func (s *Service) concede(ctx context.Context, matchID, playerID string) error {
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		m, err := tx.LockMatch(matchID)
		if err != nil || m.Status.Over() {
			return err
		}
		return s.play.Concede(tx, m, m.SideOf(playerID))
	})
}

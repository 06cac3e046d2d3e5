// Package visitors ends those who played without registering: when their time
// is up, or when they log in to an account. Package accounts makes and registers them.
package visitors

import (
	"context"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/people/withdrawal"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/lobby"
	"github.com/damiera/damiera/internal/storage"
)

// Service clears visitors.
type Service struct {
	*core.Core
	accounts   *accounts.Service
	play       *play.Service
	lobby      *lobby.Service
	withdrawal *withdrawal.Service
}

// New returns the service.
func New(c *core.Core, a *accounts.Service, games *play.Service, l *lobby.Service, w *withdrawal.Service) *Service {
	s := &Service{Core: c, accounts: a, play: games, lobby: l, withdrawal: w}
	c.Jobs.Handle(accounts.ClearVisitorJob, s.clearIfGone)
	return s
}

// HandOver gives a visitor's games and invitations to the account to which they have logged in, and clears the visitor.
// A pupil gets none: they play only in their club, often on a computer that others have used.
func (s *Service) HandOver(ctx context.Context, visitor, account auth.Actor) error {
	if !visitor.Visitor || account.Pupil() {
		return nil
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		if err := s.lobby.HandOver(tx, visitor.PlayerID, account.PlayerID); err != nil {
			return err
		}
		player, err := tx.LockPlayer(visitor.PlayerID)
		if err != nil || player.Kind != storage.Visitor {
			return err
		}
		// First, so that those who hear of it still find the games that were kept out of lists.
		if err := s.Renamed.Run(tx, []string{player.ID}); err != nil {
			return err
		}
		if err := s.play.HandOver(tx, player.ID, account.PlayerID); err != nil {
			return err
		}
		if err := s.HandedOver.Run(tx, core.Merge{FromID: player.ID, IntoID: account.PlayerID}); err != nil {
			return err
		}
		return s.end(tx, player)
	})
}

// end leaves to a job the conceding of what is still in play.
func (s *Service) end(tx *storage.Tx, visitor *storage.Player) error {
	if err := players.Clear(tx, visitor); err != nil {
		return err
	}
	s.accounts.Revoke(tx, visitor.ID)
	if err := s.Jobs.Schedule(tx, accounts.ClearVisitorJob, visitor.ID, 0); err != nil {
		return err
	}
	return s.ErasePersonalData(tx, visitor.ID)
}

func (s *Service) clearIfGone(ctx context.Context, id string) error {
	var cleared bool
	err := s.DB.Write(ctx, func(tx *storage.Tx) error {
		player, err := tx.LockPlayer(id)
		if err != nil {
			return err
		}
		if cleared = player.Kind == storage.Deleted; player.Kind != storage.Visitor {
			return nil
		}
		until, err := keptUntil(tx, id)
		switch {
		case err != nil:
			return err
		case until > tx.Now.Wall:
			return s.Jobs.Schedule(tx, accounts.ClearVisitorJob, id, until)
		}
		return s.end(tx, player)
	})
	if err != nil || !cleared {
		return err
	}
	return s.leavePlay(ctx, id)
}

// keptUntil spares a visitor who is connected, or whose game against a person a clock will end.
func keptUntil(tx *storage.Tx, id string) (until instant.Wall, err error) {
	games, err := tx.OpenGamesOf(id)
	if err != nil {
		return 0, err
	}
	online, _, err := tx.Whereabouts(id)
	if err != nil {
		return 0, err
	}
	if online || slices.ContainsFunc(games, func(g *storage.Game) bool { return g.Deadline != 0 && !play.AgainstComputer(g) }) {
		return tx.Now.Wall.Add(accounts.VisitorLifetime), nil
	}
	sessions, err := tx.Sessions(id, storage.BrowserSession, storage.APISession)
	for _, session := range sessions {
		until = max(until, session.UsedAt.Add(accounts.VisitorLifetime))
	}
	return until, err
}

// leavePlay cancels a cleared visitor's games against the computer, so that they never reach the archive, and concedes the rest.
func (s *Service) leavePlay(ctx context.Context, id string) error {
	games, err := s.DB.Read(ctx).OpenGamesOf(id)
	if err != nil {
		return err
	}
	for _, game := range games {
		if !play.AgainstComputer(game) {
			continue
		}
		err := s.DB.Write(ctx, func(tx *storage.Tx) error {
			m, err := tx.LockMatch(game.MatchID)
			if err != nil || m.Status.Over() {
				return err
			}
			return s.play.Abandon(tx, m)
		})
		if err != nil {
			return err
		}
	}
	return s.withdrawal.Withdraw(ctx, id)
}

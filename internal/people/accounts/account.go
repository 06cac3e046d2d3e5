package accounts

import (
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// Account is what a player sees of themselves.
type Account struct {
	players.Card
	Admin     bool         `json:"admin"`
	Scopes    []auth.Scope `json:"scopes" doc:"What the credential in use allows."`
	CreatedAt time.Time    `json:"created_at"`
}

// PasswordChange replaces a password.
type PasswordChange struct {
	CurrentPassword string `json:"current_password"`
	NewPassword     string `json:"new_password" doc:"8 to 256 characters."`
}

// Account returns the actor's account.
func (s *Service) Account(ctx context.Context, actor auth.Actor) (*Account, error) {
	if err := actor.Require(auth.ScopeRead); err != nil {
		return nil, err
	}
	player, err := s.DB.Read(ctx).Player(actor.PlayerID)
	if err != nil {
		return nil, err
	}
	return &Account{Card: players.CardOf(player), Admin: player.Admin, Scopes: actor.Scopes, CreatedAt: player.CreatedAt.Time()}, nil
}

// ChangePassword sets a new password and ends all the player's sessions, the
// actor's among them. API tokens stay.
func (s *Service) ChangePassword(ctx context.Context, actor auth.Actor, change PasswordChange, client Client) error {
	if err := s.ConfirmPassword(ctx, actor, "current_password", change.CurrentPassword, client); err != nil {
		return err
	}
	hash, err := s.HashPassword(ctx, "new_password", change.NewPassword)
	if err != nil {
		return err
	}
	return s.changePlayer(ctx, actor.PlayerID, func(tx *storage.Tx, player *storage.Player) error {
		player.PasswordHash = hash
		return tx.DeleteSessions(player.ID, storage.BrowserSession, storage.APISession)
	})
}

// MarkAsBot tells everyone, for good, that a program plays on the actor's account.
func (s *Service) MarkAsBot(ctx context.Context, actor auth.Actor) error {
	if err := actor.Require(auth.ScopeAccount); err != nil {
		return err
	}
	return s.changePlayer(ctx, actor.PlayerID, func(_ *storage.Tx, player *storage.Player) error {
		player.Bot = true
		return nil
	})
}

// SetAdmin grants or revokes the role of administrator. Only the operator's command calls it.
func (s *Service) SetAdmin(ctx context.Context, username string, admin bool) error {
	found, err := s.DB.Read(ctx).PlayerByHandle(username)
	if err != nil {
		return err
	}
	return s.changePlayer(ctx, found.ID, func(_ *storage.Tx, player *storage.Player) error {
		player.Admin = admin
		return nil
	})
}

// changePlayer changes an account under its lock.
func (s *Service) changePlayer(ctx context.Context, id string, change func(*storage.Tx, *storage.Player) error) error {
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		player, err := tx.LockPlayer(id)
		if err != nil {
			return err
		}
		if player.Kind != storage.Account {
			return fault.NotFound("player")
		}
		if err := change(tx, player); err != nil {
			return err
		}
		s.Revoke(tx, id)
		return tx.Update(player)
	})
}

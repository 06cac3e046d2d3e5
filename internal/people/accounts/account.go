package accounts

import (
	"context"
	"slices"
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
	PupilOf   string       `json:"pupil_of,omitempty" doc:"The id of the club that made the account for a class."`
	CreatedAt time.Time    `json:"created_at"`
}

// PasswordChange replaces a password.
type PasswordChange struct {
	CurrentPassword string `json:"current_password"`
	NewPassword     string `json:"new_password" doc:"8 to 256 characters."`
}

// Account returns the actor's account.
func (s *Service) Account(ctx context.Context, actor auth.Actor) (*Account, error) {
	if err := actor.RequireOrVisitor(auth.ScopeRead); err != nil {
		return nil, err
	}
	player, err := s.DB.Read(ctx).Player(actor.PlayerID)
	if err != nil {
		return nil, err
	}
	scopes := slices.DeleteFunc(slices.Clone(actor.Scopes), func(scope auth.Scope) bool { return actor.RequireOrVisitor(scope) != nil })
	return &Account{
		Card: players.CardOf(player), Admin: player.Admin, Scopes: scopes, PupilOf: player.PupilOf, CreatedAt: player.CreatedAt.Time(),
	}, nil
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
		if err := players.SetPassword(tx, player, hash); err != nil {
			return err
		}
		return s.EndLogins(tx, player.ID)
	})
}

// MarkAsBot tells everyone, for good, that a program plays on the actor's account.
func (s *Service) MarkAsBot(ctx context.Context, actor auth.Actor) error {
	if err := actor.RequireIndependent(auth.ScopeAccount); err != nil {
		return err
	}
	return s.changePlayer(ctx, actor.PlayerID, players.MarkAsBot)
}

// SetAdmin grants or revokes the role of administrator. Only the operator's command calls it.
func (s *Service) SetAdmin(ctx context.Context, username string, admin bool) error {
	found, err := s.DB.Read(ctx).PlayerByHandle(username)
	if err != nil {
		return err
	}
	return s.changePlayer(ctx, found.ID, func(tx *storage.Tx, player *storage.Player) error {
		if admin && player.PupilOf != "" {
			return fault.Conflict("not_for_pupils") // Their teacher can set their password.
		}
		return players.SetAdmin(tx, player, admin)
	})
}

// ResetPassword gives a locked account a password that was set without the old one.
// It ends every session and API token, since whoever had the old one could have made them.
func (s *Service) ResetPassword(tx *storage.Tx, player *storage.Player, hash string) error {
	if err := players.SetPassword(tx, player, hash); err != nil {
		return err
	}
	// Whoever forgot their password has probably used up their tries.
	if err := s.ForgetLoginFailures(tx, player.Handle); err != nil {
		return err
	}
	s.Revoke(tx, player.ID)
	return tx.DeleteSessions(player.ID, storage.BrowserSession, storage.APISession, storage.TokenSession)
}

// Change acts on an account under its lock, and has every process look at it again.
func (s *Service) Change(tx *storage.Tx, id string, change func(*storage.Player) error) error {
	player, err := players.LockAccount(tx, id)
	if err != nil {
		return err
	}
	s.Revoke(tx, id)
	return change(player)
}

// changePlayer is Change in a transaction of its own.
func (s *Service) changePlayer(ctx context.Context, id string, change func(*storage.Tx, *storage.Player) error) error {
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		return s.Change(tx, id, func(player *storage.Player) error { return change(tx, player) })
	})
}

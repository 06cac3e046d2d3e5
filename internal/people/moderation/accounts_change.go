package moderation

import (
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/people/recovery"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// Suspension shuts a player out.
type Suspension struct {
	Reason   string `json:"reason,omitempty" doc:"For the administrators' log; up to 1,000 characters."`
	Withdraw bool   `json:"withdraw,omitempty" doc:"Also concede their matches and withdraw them from tournaments. This cannot be undone."`
}

// actOn runs an administrator's act on an account.
func (s *Service) actOn(ctx context.Context, actor auth.Actor, handle string, act func(tx *storage.Tx, playerID string) error) error {
	if err := actor.RequireAdmin(); err != nil {
		return err
	}
	return s.DB.WriteLarge(ctx, func(tx *storage.Tx) error {
		player, err := findAccount(tx.Reader, handle)
		if err != nil {
			return err
		}
		return act(tx, player.ID)
	})
}

// spareAdmins keeps administrators from shutting out, or taking over, each other.
func spareAdmins(actor auth.Actor, player *storage.Player) error {
	if player.Admin && !isOperator(actor) {
		return fault.Conflict("is_admin")
	}
	return nil
}

// Suspend ends a player's sessions, sockets and challenges, and refuses their
// logins and API tokens until they are reinstated.
func (s *Service) Suspend(ctx context.Context, actor auth.Actor, handle string, suspension Suspension) error {
	return s.actOn(ctx, actor, handle, func(tx *storage.Tx, playerID string) error {
		if err := s.uses.Withdrawal.CancelChallenges(tx, playerID); err != nil {
			return err
		}
		act := "suspend"
		err := s.uses.Accounts.Change(tx, playerID, func(player *storage.Player) error {
			if player.Suspended && suspension.Withdraw {
				act = "withdraw"
			}
			if err := spareAdmins(actor, player); err != nil {
				return err
			}
			if err := fault.CheckText("reason", suspension.Reason, 0, maxNoteLength); err != nil {
				return err
			}
			if err := players.SetSuspended(tx, player, true); err != nil {
				return err
			}
			return s.uses.Accounts.EndLogins(tx, playerID)
		})
		if err != nil {
			return err
		}
		if suspension.Withdraw {
			if err := s.uses.Withdrawal.Schedule(tx, playerID); err != nil {
				return err
			}
		}
		return logAct(tx, actor, act, playerID, suspension.Reason)
	})
}

// Reinstate ends a suspension.
func (s *Service) Reinstate(ctx context.Context, actor auth.Actor, handle string) error {
	return s.actOn(ctx, actor, handle, func(tx *storage.Tx, playerID string) error {
		return s.uses.Accounts.Change(tx, playerID, func(player *storage.Player) error {
			if !player.Suspended {
				return nil
			}
			if err := players.SetSuspended(tx, player, false); err != nil {
				return err
			}
			return logAct(tx, actor, "reinstate", playerID, "")
		})
	})
}

// Rename gives an account another username. The old one goes to no one else, and still leads to it.
func (s *Service) Rename(ctx context.Context, actor auth.Actor, handle, username string) error {
	return s.actOn(ctx, actor, handle, func(tx *storage.Tx, playerID string) error {
		if err := accounts.CheckUsername(username); err != nil {
			return err
		}
		return s.uses.Accounts.Change(tx, playerID, func(player *storage.Player) error {
			before := player.Handle
			switch renamed, err := players.Rename(tx, player, username); {
			case err != nil:
				return err
			case !renamed:
				return accounts.UsernameTaken()
			case before == username:
				return nil
			}
			notice := storage.Notice{Code: "renamed", Args: map[string]string{"Name": username}, Link: "/account"}
			if err := s.Notify(tx, notice, playerID); err != nil {
				return err
			}
			return logAct(tx, actor, "rename", playerID, before)
		})
	})
}

// IssueResetLink makes a one-time link with which an account's password can be set.
func (s *Service) IssueResetLink(ctx context.Context, actor auth.Actor, handle string) (link *recovery.ResetLink, err error) {
	err = s.actOn(ctx, actor, handle, func(tx *storage.Tx, playerID string) error {
		return s.uses.Accounts.Change(tx, playerID, func(player *storage.Player) (err error) {
			if err := spareAdmins(actor, player); err != nil {
				return err
			}
			if link, err = s.uses.Recovery.IssueReset(tx, player); err != nil {
				return err
			}
			return logAct(tx, actor, "reset_link", playerID, "")
		})
	})
	return link, err
}

// Delete deletes an account for someone who cannot log in to do so. Only the operator's command calls it.
func (s *Service) Delete(ctx context.Context, handle string) error {
	return s.actOn(ctx, Operator, handle, func(tx *storage.Tx, playerID string) error {
		if err := s.uses.Privacy.Erase(tx, playerID); err != nil {
			return err
		}
		return logAct(tx, Operator, "delete", playerID, "")
	})
}

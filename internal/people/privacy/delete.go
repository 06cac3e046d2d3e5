// Package privacy lets players take their data away, and delete their accounts.
package privacy

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/people/withdrawal"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
)

const (
	forgetJob = "forget_player"
	// lastLook outlasts any request of the player's that was under way at the deletion.
	lastLook = 2 * time.Minute
)

// Forgetter removes what one area keeps about a deleted player. It may be called again.
type Forgetter func(ctx context.Context, playerID string) error

// Service holds the rules of personal data.
type Service struct {
	*core.Core
	accounts   *accounts.Service
	archive    *archive.Service
	withdrawal *withdrawal.Service
	forgetters []Forgetter
}

// New returns the service.
func New(c *core.Core, a *accounts.Service, records *archive.Service, w *withdrawal.Service, forgetters ...Forgetter) *Service {
	s := &Service{Core: c, accounts: a, archive: records, withdrawal: w, forgetters: forgetters}
	c.Jobs.Handle(forgetJob, s.forget)
	return s
}

// Delete deletes the actor's account for good. Their games stay, under a handle that says nothing.
func (s *Service) Delete(ctx context.Context, actor auth.Actor, password string, client accounts.Client) error {
	if err := actor.RefusePupil(); err != nil {
		return err
	}
	if err := s.accounts.ConfirmPassword(ctx, actor, "password", password, client); err != nil {
		return err
	}
	return s.DB.WriteLarge(ctx, func(tx *storage.Tx) error {
		// Challenges are locked before players.
		if err := s.withdrawal.CancelChallenges(tx, actor.PlayerID); err != nil {
			return err
		}
		admins, err := tx.LockAdministrators()
		if err != nil {
			return err
		}
		if err := spareLastAdmin(admins, actor); err != nil {
			return err
		}
		if err := clubs.SpareClubs(tx.Reader, actor.PlayerID); err != nil {
			return err
		}
		return s.erase(tx, actor.PlayerID)
	})
}

// MayDelete gives the refusal that Delete would, with the right password.
func (s *Service) MayDelete(ctx context.Context, actor auth.Actor) error {
	admins, err := s.DB.Read(ctx).Administrators()
	if err != nil {
		return err
	}
	return cmp.Or(actor.RefusePupil(), spareLastAdmin(admins, actor), clubs.SpareClubs(s.DB.Read(ctx), actor.PlayerID))
}

func spareLastAdmin(admins []*storage.Player, actor auth.Actor) error {
	able := slices.DeleteFunc(admins, func(p *storage.Player) bool { return p.Suspended })
	if len(able) == 1 && able[0].ID == actor.PlayerID {
		return fault.Conflict("last_admin")
	}
	return nil
}

// Erase deletes an account, and leaves to a job what needs other locks. The caller has checked who asks.
func (s *Service) Erase(tx *storage.Tx, playerID string) error {
	if err := s.withdrawal.CancelChallenges(tx, playerID); err != nil {
		return err
	}
	return s.erase(tx, playerID)
}

func (s *Service) erase(tx *storage.Tx, playerID string) error {
	if err := s.accounts.Change(tx, playerID, func(player *storage.Player) error { return s.anonymise(tx, player) }); err != nil {
		return err
	}
	for _, at := range []instant.Wall{0, tx.Now.Wall.Add(lastLook)} {
		if err := s.Jobs.Schedule(tx, forgetJob, playerID, at); err != nil {
			return err
		}
	}
	return s.ErasePersonalData(tx, playerID)
}

func (s *Service) anonymise(tx *storage.Tx, player *storage.Player) error {
	handles, err := tx.Handles(player.ID)
	if err != nil {
		return err
	}
	for _, handle := range handles {
		if err := s.accounts.ForgetLoginFailures(tx, handle); err != nil {
			return err
		}
	}
	return players.Anonymise(tx, player)
}

func (s *Service) forget(ctx context.Context, playerID string) error {
	if err := s.withdrawal.Withdraw(ctx, playerID); err != nil {
		return err
	}
	for _, forget := range s.forgetters {
		if err := forget(ctx, playerID); err != nil {
			return err
		}
	}
	// The steps above have written to the player, as they would to any.
	return s.DB.WriteLarge(ctx, func(tx *storage.Tx) error { return s.ErasePersonalData(tx, playerID) })
}

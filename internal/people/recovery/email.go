package recovery

import (
	"context"
	netmail "net/mail"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
)

const (
	maxAddressLength = 254
	verifyLinkLife   = 24 * time.Hour
)

// Nobody may use the site to fill a stranger's mailbox.
var (
	verificationsByAccount = limits.Rate{Name: "verify", Burst: 5, Every: time.Hour}
	verificationsByNetwork = limits.Rate{Name: "verify-network", Burst: 100, Every: 2 * time.Minute}
)

// Email is a player's address.
type Email struct {
	Address        *string `json:"address"`
	Verified       bool    `json:"verified" doc:"Only a verified address can reset the password."`
	PendingAddress *string `json:"pending_address" doc:"Replaces the verified address once its own link is used."`
	SendsMail      bool    `json:"sends_mail" doc:"Whether this site has a mail server."`
}

// EmailChange sets an address.
type EmailChange struct {
	Address  string `json:"address" doc:"Up to 254 characters."`
	Password string `json:"password"`
}

// Email returns the actor's address.
func (s *Service) Email(ctx context.Context, actor auth.Actor) (*Email, error) {
	if err := actor.Require(auth.ScopeAccount); err != nil {
		return nil, err
	}
	stored, err := s.DB.Read(ctx).Email(actor.PlayerID)
	email := &Email{SendsMail: s.SendsMail()}
	if stored != nil {
		email.Address, email.Verified = &stored.Address, stored.Verified
		if stored.PendingAddress != "" {
			email.PendingAddress = &stored.PendingAddress
		}
	}
	return email, err
}

func checkAddress(address string) error {
	if err := fault.CheckLine("address", address, 1, maxAddressLength); err != nil {
		return err
	}
	// Names, comments and quoting are all refused: they parse to something else.
	if parsed, err := netmail.ParseAddress(address); err != nil || parsed.Address != address {
		return fault.Invalid("address", "bad_email")
	}
	return nil
}

// SetEmail mails an address a link in the given language. A verified address
// stays until that link is used. Setting an unverified one again sends another link.
func (s *Service) SetEmail(
	ctx context.Context, actor auth.Actor, change EmailChange, lang i18n.Language, client accounts.Client,
) error {
	address := strings.TrimSpace(change.Address)
	if err := actor.RequireIndependent(auth.ScopeAccount); err != nil {
		return err
	}
	if err := s.requireMail(); err != nil {
		return err
	}
	if err := checkAddress(address); err != nil {
		return err
	}
	if err := s.accounts.ConfirmPassword(ctx, actor, "password", change.Password, client); err != nil {
		return err
	}
	return s.changeEmail(ctx, actor, func(tx *storage.Tx, player *storage.Player, old *storage.Email) error {
		if err := tx.DeleteLinks(player.ID, storage.VerifyEmail); err != nil {
			return err
		}
		email := &storage.Email{PlayerID: player.ID, Address: address, Folded: strings.ToLower(address), Language: lang.Tag()}
		if old != nil && old.Verified {
			email.Address, email.Folded, email.Verified = old.Address, old.Folded, true
			if address == old.Address {
				return tx.Update(email)
			}
			email.PendingAddress = address
		}
		if err := s.Limits.Take(tx, verificationsByAccount, player.ID); err != nil {
			return err
		}
		if err := s.Limits.Take(tx, verificationsByNetwork, limits.Network(client.Address)); err != nil {
			return err
		}
		if err := tx.Upsert(email); err != nil {
			return err
		}
		return s.mailLink(tx, player, storage.VerifyEmail, verifyLinkLife)
	})
}

// RemoveEmail forgets the actor's addresses, and ends the links that went to them.
func (s *Service) RemoveEmail(ctx context.Context, actor auth.Actor) error {
	return s.changeEmail(ctx, actor, func(tx *storage.Tx, player *storage.Player, _ *storage.Email) error {
		if err := tx.DeleteLinks(player.ID, storage.VerifyEmail, storage.ResetPassword); err != nil {
			return err
		}
		return tx.Delete(&storage.Email{PlayerID: player.ID})
	})
}

// RemovePendingEmail gives up a change of address, and keeps the verified one.
func (s *Service) RemovePendingEmail(ctx context.Context, actor auth.Actor) error {
	return s.changeEmail(ctx, actor, func(tx *storage.Tx, player *storage.Player, email *storage.Email) error {
		if email == nil || email.PendingAddress == "" {
			return nil
		}
		if err := tx.DeleteLinks(player.ID, storage.VerifyEmail); err != nil {
			return err
		}
		email.PendingAddress = ""
		return tx.Update(email)
	})
}

func (s *Service) changeEmail(
	ctx context.Context, actor auth.Actor, change func(*storage.Tx, *storage.Player, *storage.Email) error,
) error {
	if err := actor.Require(auth.ScopeAccount); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		player, err := players.LockAccount(tx, actor.PlayerID)
		if err != nil {
			return err
		}
		old, err := tx.Email(player.ID)
		if err != nil {
			return err
		}
		return change(tx, player, old)
	})
}

// Verify marks as verified the address to which a token was sent.
func (s *Service) Verify(ctx context.Context, token string) error {
	return s.redeem(ctx, storage.VerifyEmail, token, func(tx *storage.Tx, player *storage.Player) error {
		email, err := tx.Email(player.ID)
		if email == nil {
			return err
		}
		if pending := email.PendingAddress; pending != "" {
			// Whoever reads the old mailbox has no more say.
			if err := tx.DeleteLinks(player.ID, storage.ResetPassword); err != nil {
				return err
			}
			email.Address, email.Folded, email.PendingAddress = pending, strings.ToLower(pending), ""
		}
		email.Verified = true
		return tx.Update(email)
	})
}

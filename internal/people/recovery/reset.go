package recovery

import (
	"context"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
)

const (
	mailedResetLife = time.Hour
	issuedResetLife = 24 * time.Hour
	// maxAccountsReset bounds the mails for an address that accounts share.
	maxAccountsReset = 10
)

var (
	resetsByNetwork = limits.Rate{Name: "reset-network", Burst: 20, Every: 3 * time.Minute}
	resetsByAccount = limits.Rate{Name: "reset", Burst: 3, Every: 20 * time.Minute}
)

// PasswordReset sets a password by a one-time link.
type PasswordReset struct {
	Token       string `json:"token" doc:"The link's token parameter."`
	NewPassword string `json:"new_password" doc:"8 to 256 characters."`
}

// ResetLink lets whoever holds it set an account's password, once.
type ResetLink struct {
	URL       string    `json:"url" doc:"Only a path, if the site has no public address."`
	ExpiresAt time.Time `json:"expires_at"`
}

// RequestReset has a link mailed to the account with that username or verified
// address. A job looks it up, so neither the answer nor its timing tells whether there is one.
func (s *Service) RequestReset(ctx context.Context, account string, client accounts.Client) error {
	account = strings.ToLower(strings.TrimSpace(account))
	if err := s.requireMail(); err != nil {
		return err
	}
	if err := fault.CheckLine("account", account, 1, maxAddressLength); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		if err := s.Limits.Take(tx, resetsByNetwork, limits.Network(client.Address)); err != nil {
			return err
		}
		// The log names the subject of a job that fails, so the words typed go in a row of their own.
		request := &storage.ResetRequest{ID: ids.New(), Account: account}
		if err := tx.Insert(request); err != nil {
			return err
		}
		return s.Jobs.Schedule(tx, findAccountJob, request.ID, 0)
	})
}

func (s *Service) findAccount(ctx context.Context, requestID string) error {
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		account, err := tx.TakeResetRequest(requestID)
		if err != nil || account == "" {
			return err
		}
		emails, err := tx.VerifiedEmails(account, maxAccountsReset)
		for i := 0; err == nil && i < len(emails); i++ {
			err = s.mailReset(tx, emails[i])
		}
		return err
	})
}

func (s *Service) mailReset(tx *storage.Tx, found storage.Email) error {
	player, err := tx.LockPlayer(found.PlayerID)
	if err != nil {
		return err
	}
	// The address may have been changed while the lock was awaited.
	if email, err := tx.Email(player.ID); email == nil || !email.Verified || player.Suspended {
		return err
	}
	if err := s.Limits.Take(tx, resetsByAccount, player.ID); fault.Is(err, "rate_limited") {
		return s.Limits.Refund(tx, resetsByAccount, player.ID)
	} else if err != nil {
		return err
	}
	return s.mailLink(tx, player, storage.ResetPassword, mailedResetLife)
}

// IssueReset makes a link for a locked account, in place of any earlier one.
// The caller has checked who asks.
func (s *Service) IssueReset(tx *storage.Tx, player *storage.Player) (*ResetLink, error) {
	if err := tx.DeleteLinks(player.ID, storage.ResetPassword); err != nil {
		return nil, err
	}
	link := newLink(tx, player, storage.ResetPassword, issuedResetLife)
	link.Sent = true
	issued := &ResetLink{URL: s.arm(link), ExpiresAt: link.ExpiresAt.Time()}
	return issued, tx.Insert(link)
}

// Reset sets a new password, and ends every session and API token.
func (s *Service) Reset(ctx context.Context, reset PasswordReset) error {
	// Without this, anyone could keep the server hashing.
	if _, err := s.Holder(ctx, storage.ResetPassword, reset.Token); err != nil {
		return err
	}
	hash, err := s.accounts.HashPassword(ctx, "new_password", reset.NewPassword)
	if err != nil {
		return err
	}
	return s.redeem(ctx, storage.ResetPassword, reset.Token, func(tx *storage.Tx, player *storage.Player) error {
		return s.accounts.ResetPassword(tx, player, hash)
	})
}

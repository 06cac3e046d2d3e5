package recovery

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/notify/mail"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/identity"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
)

// mailLink has a link sent to a locked player's address once tx commits.
func (s *Service) mailLink(tx *storage.Tx, player *storage.Player, purpose storage.LinkPurpose, life time.Duration) error {
	order := newLink(tx, player, purpose, life)
	if err := tx.Insert(order); err != nil {
		return err
	}
	return s.Jobs.Schedule(tx, sendLinkJob, order.ID, 0)
}

// sendLink serves an order: a link that has no secret and is not sent. Each
// try mails a copy with a secret of its own, so that no secret rests in the
// database, and a try after a crash leaves good the link that may have arrived.
func (s *Service) sendLink(ctx context.Context, orderID string) error {
	var message *mail.Message
	var mailed storage.Link
	err := s.withOrder(ctx, orderID, func(tx *storage.Tx, order *storage.Link, player *storage.Player) error {
		email, err := tx.Email(player.ID)
		if email == nil {
			return err
		}
		site, err := identity.Read(tx.Reader)
		if err != nil {
			return err
		}
		mailed = *order
		mailed.ID, mailed.Sent = ids.New(), true
		message = s.letter(&mailed, player, email, site)
		return tx.Insert(&mailed)
	})
	if err != nil || message == nil {
		return err
	}
	failure := s.sender.Send(ctx, *message)
	ctx = context.WithoutCancel(ctx)
	if errors.Is(failure, mail.ErrTemporary) {
		return errors.Join(failure, s.DB.Write(ctx, func(tx *storage.Tx) error { return tx.Delete(&mailed) }))
	}
	notice := s.logFailure(failure)
	return s.withOrder(ctx, orderID, func(tx *storage.Tx, order *storage.Link, _ *storage.Player) error {
		order.Sent = true
		if err := tx.Update(order); err != nil || notice == "" || order.Purpose != storage.VerifyEmail {
			return err
		}
		return s.Notify(tx, storage.Notice{Code: notice, Args: map[string]string{}, Link: "/account#email"}, order.PlayerID)
	})
}

// letter gives a link its secret, and writes the mail that carries it.
func (s *Service) letter(link *storage.Link, player *storage.Player, email *storage.Email, site identity.Identity) *mail.Message {
	to := email.Address
	if link.Purpose == storage.VerifyEmail {
		to = cmp.Or(email.PendingAddress, to)
	}
	lang, key := i18n.Match(email.Language), "mail."+string(link.Purpose)
	facts := []any{"Name", player.Handle, "SiteName", site.Name, "Site", s.publicURL, "Link", s.arm(link)}
	signature := strings.TrimSpace(site.Name + "\n" + site.Contact)
	return &mail.Message{To: to, Subject: lang.T(key+".subject", facts...), Text: lang.T(key+".text", facts...) + "\n" + signature + "\n"}
}

// logFailure returns the code of the notice that a final failure calls for, if any.
func (s *Service) logFailure(failure error) (notice string) {
	switch {
	case failure == nil:
		return ""
	case errors.Is(failure, mail.ErrUnconfirmed):
		s.Log.Warn("a mail may not have arrived, and is not sent again", "error", failure)
		return ""
	case errors.Is(failure, mail.ErrRecipient):
		s.Log.Warn("a mail cannot be delivered", "error", failure)
		return "mail_refused"
	}
	s.Log.Error("a mail was given up; check --smtp-url and --mail-from", "error", failure)
	return "mail_failed"
}

// withOrder acts under the player's lock, unless the order has been served, withdrawn or has expired.
func (s *Service) withOrder(ctx context.Context, id string, act func(*storage.Tx, *storage.Link, *storage.Player) error) error {
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		order, player, err := lockLink(tx, id)
		if err != nil || order == nil || order.Sent || order.ExpiresAt <= tx.Now.Wall {
			return err
		}
		return act(tx, order, player)
	})
}

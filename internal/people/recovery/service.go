// Package recovery gets a player back into their account, by a one-time link
// that is mailed to a verified address or handed over by an administrator.
package recovery

import (
	"context"
	"errors"
	"time"

	"github.com/damiera/damiera/internal/notify/mail"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// The pages at which links end.
const (
	VerifyPath = "/verify-email"
	ResetPath  = "/reset-password"
)

const (
	sendLinkJob    = "send_link"
	findAccountJob = "find_account_to_reset"
)

// Service holds the rules of addresses and links.
type Service struct {
	*core.Core
	accounts *accounts.Service
	// sender is nil on a site without mail.
	sender *mail.Sender
	// publicURL is the only origin that links have. A request's Host is the sender's to choose.
	publicURL string
}

// New returns the service.
func New(c *core.Core, a *accounts.Service, config mail.Config, publicURL string) (*Service, error) {
	s := &Service{Core: c, accounts: a, publicURL: publicURL}
	c.OnErase(func(tx *storage.Tx, playerID string) error { return tx.ErasePersonalData(playerID, "emails", "links") })
	c.Every("drop links", time.Hour, func(ctx context.Context) error { return c.DB.DropExpiredLinks(ctx) })
	if config.URL == "" {
		return s, nil
	}
	if publicURL == "" {
		return nil, errors.New("mail needs --public-url, the address to which its links lead")
	}
	var err error
	if s.sender, err = mail.New(config); err != nil {
		return nil, err
	}
	c.Jobs.Handle(sendLinkJob, s.sendLink)
	c.Jobs.Handle(findAccountJob, s.findAccount)
	return s, nil
}

// SendsMail reports whether the site has a mail server.
func (s *Service) SendsMail() bool { return s.sender != nil }

func (s *Service) requireMail() error {
	if !s.SendsMail() {
		return fault.Conflict("mail_off")
	}
	return nil
}

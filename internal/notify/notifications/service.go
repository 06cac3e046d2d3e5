// Package notifications calls players back to the site, by Web Push and by e-mail.
//
// Turns, clocks and challenges are found by reading the stored games and challenges, so a move
// does no work for them. Pairings and a league's notices are queued in the transaction that makes
// them. What is queued holds only ids: it is checked against the present, and put into words, as it
// is sent. Whichever server takes it from the queue sends it, so two never do.
package notifications

import (
	"context"
	"net/http"
	"time"

	"github.com/SherClockHolmes/webpush-go"

	"github.com/damiera/damiera/internal/notify/mail"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/outbound"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/notifydb"
)

const (
	// pushJob has a subscription as its subject, and mailJob a player.
	pushJob = "notify.push"
	mailJob = "notify.mail"

	pushWorkers = 16
	findEvery   = 3 * time.Second
	// keptFor outlasts every occasion and every retry.
	keptFor = 48 * time.Hour
)

// Config is what the service needs of the site's settings.
type Config struct {
	Mail      mail.Config
	PublicURL string
	Guard     outbound.Guard
	// NodeID is this process's row in the table nodes.
	NodeID string
}

// Service keeps players' choices, and sends what they have chosen.
type Service struct {
	*core.Core
	Looks *Looks

	publicURL string
	guard     outbound.Guard
	client    *http.Client
	// sender is nil on a site without mail.
	sender *mail.Sender
}

// New returns the service, and makes the site's push keys if it has none.
func New(ctx context.Context, c *core.Core, config Config) (s *Service, err error) {
	s = &Service{
		Core: c, Looks: newLooks(c, config.NodeID),
		publicURL: config.PublicURL, guard: config.Guard, client: config.Guard.Client(),
	}
	if config.Mail.URL != "" {
		if s.sender, err = mail.New(config.Mail); err != nil {
			return nil, err
		}
		c.Jobs.Handle(mailJob, s.sendMail)
	}
	c.Jobs.HandleWide(pushJob, pushWorkers, s.sendPushes)
	c.Noticed.Add(s.queueNotices)
	c.OnErase(func(tx *storage.Tx, playerID string) error { return notifydb.Erase(tx, playerID) })
	c.Sweep("find notifications", findEvery, s.find)
	c.Every("tidy notifications", core.TidyEvery, func(ctx context.Context) error {
		return notifydb.DropBefore(ctx, c.DB, c.DB.Estimate().Wall.Add(-keptFor))
	})
	_, err = s.keys(ctx)
	return s, err
}

// keys are read each time, so all servers use the pair that the database holds.
func (s *Service) keys(ctx context.Context) (*notifydb.Keys, error) {
	keys, err := notifydb.ReadKeys(s.DB.Read(ctx))
	if keys != nil || err != nil {
		return keys, err
	}
	private, public, err := webpush.GenerateVAPIDKeys()
	if err != nil {
		return nil, err
	}
	err = s.DB.Write(ctx, func(tx *storage.Tx) (err error) {
		if err = notifydb.OfferKeys(tx, notifydb.Keys{PublicKey: public, PrivateKey: private}); err == nil {
			keys, err = notifydb.ReadKeys(tx)
		}
		return err
	})
	return keys, err
}

package webhooks

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/platform/outbound"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/webhookdb"
)

const (
	maxURL           = 2000
	maxPerTournament = 5
	maxPerPlayer     = 50
	secretBytes      = 32
)

var (
	creations      = limits.Rate{Name: "webhook", Burst: 20, Every: 5 * time.Minute}
	sendingsByHand = limits.Rate{Name: "webhook by hand", Burst: 30, Every: 10 * time.Second}
)

// WebhookInput is a webhook to add.
type WebhookInput struct {
	URL string `json:"url" doc:"An https or http address, of at most 2,000 characters."`
}

// Create adds a webhook of the actor's to a tournament, and shows its secret this once.
func (s *Service) Create(ctx context.Context, actor auth.Actor, id string, in WebhookInput) (made NewWebhook, err error) {
	key := make([]byte, secretBytes)
	rand.Read(key)
	made.Secret = "whsec_" + base64.StdEncoding.EncodeToString(key)
	address := strings.TrimSpace(in.URL)
	err = s.DB.Write(ctx, func(tx *storage.Tx) error {
		if err := tx.TakeTurn(actor.PlayerID); err != nil {
			return err
		}
		if _, err := tx.LockTournament(id); err != nil {
			return err
		}
		if err := cmp.Or(state.RequireOrganiser(tx.Reader, actor, id), s.checkURL(address)); err != nil {
			return err
		}
		if err := s.requireRoom(tx, actor, id, address); err != nil {
			return err
		}
		hook := &webhookdb.Webhook{
			ID: ids.New(), TournamentID: id, OwnerID: actor.PlayerID, URL: address, Secret: made.Secret, CreatedAt: tx.Now.Wall,
		}
		view, err := viewOf(tx.Reader, actor, hook)
		made.Webhook = view
		return cmp.Or(err, tx.Insert(hook))
	})
	return made, err
}

func (s *Service) checkURL(address string) error {
	if err := fault.CheckLine("url", address, 1, maxURL); err != nil {
		return err
	}
	switch err := s.guard.Check(address); {
	case errors.Is(err, outbound.ErrCredentials):
		return fault.Invalid("url", "webhook_credentials")
	case errors.Is(err, outbound.ErrRefused):
		return fault.Invalid("url", "webhook_not_public")
	case err != nil:
		return fault.Invalid("url", "bad_webhook_url")
	}
	return nil
}

func (s *Service) requireRoom(tx *storage.Tx, actor auth.Actor, id, address string) error {
	hooks, err := webhookdb.Of(tx, id)
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(hooks, func(h *webhookdb.Webhook) bool { return h.URL == address && h.OwnerID == actor.PlayerID }):
		return fault.Invalid("url", "webhook_exists")
	case len(hooks) >= maxPerTournament:
		return fault.Conflict("too_many_webhooks", "Max", maxPerTournament)
	}
	owned, err := webhookdb.CountOwnedBy(tx, actor.PlayerID)
	if err = cmp.Or(err, s.Limits.Quota("webhooks", owned, maxPerPlayer)); err != nil {
		return err
	}
	return s.Limits.Take(tx, creations, actor.PlayerID)
}

// withWebhook runs an organiser's change with one of the tournament's webhooks locked.
func (s *Service) withWebhook(
	ctx context.Context, actor auth.Actor, id, webhookID string, change func(*storage.Tx, *webhookdb.Webhook) error,
) error {
	return s.DB.WriteLarge(ctx, func(tx *storage.Tx) error {
		if err := state.RequireOrganiser(tx.Reader, actor, id); err != nil {
			return err
		}
		hook, err := webhookdb.Lock(tx, webhookID)
		if err != nil || hook == nil || hook.TournamentID != id {
			return cmp.Or(err, error(fault.NotFound("webhook")))
		}
		return change(tx, hook)
	})
}

// Delete removes a webhook with its log, for any of the tournament's organisers.
func (s *Service) Delete(ctx context.Context, actor auth.Actor, id, webhookID string) error {
	return s.withWebhook(ctx, actor, id, webhookID, s.remove)
}

// SendTest sends a test message at once, and says how it went.
func (s *Service) SendTest(ctx context.Context, actor auth.Actor, id, webhookID string) (WebhookDelivery, error) {
	return s.sendNow(ctx, actor, id, webhookID, func(tx *storage.Tx, hook *webhookdb.Webhook) (*webhookdb.Delivery, error) {
		row, err := tx.Tournament(id)
		if err != nil {
			return nil, err
		}
		d := news{testMessage, facts{Version: row.Version}}.deliveryTo(tx, hook)
		return d, tx.Insert(d)
	})
}

// Resend makes one more attempt at a message of the log, at once and under the same id.
func (s *Service) Resend(ctx context.Context, actor auth.Actor, id, webhookID, deliveryID string) (WebhookDelivery, error) {
	return s.sendNow(ctx, actor, id, webhookID, func(tx *storage.Tx, hook *webhookdb.Webhook) (*webhookdb.Delivery, error) {
		return webhookdb.DeliveryOf(tx, hook.ID, deliveryID)
	})
}

func (s *Service) sendNow(
	ctx context.Context, actor auth.Actor, id, webhookID string, pick func(*storage.Tx, *webhookdb.Webhook) (*webhookdb.Delivery, error),
) (WebhookDelivery, error) {
	var a *attempt
	err := s.withWebhook(ctx, actor, id, webhookID, func(tx *storage.Tx, hook *webhookdb.Webhook) error {
		if organises, err := ownerOrganises(tx.Reader, hook); err != nil || !organises {
			return cmp.Or(err, error(fault.Conflict("webhook_orphaned")))
		}
		if err := s.Limits.Take(tx, sendingsByHand, actor.PlayerID); err != nil {
			return err
		}
		d, err := pick(tx, hook)
		if err == nil {
			a, err = s.take(tx, hook, d)
		}
		return err
	})
	if err != nil {
		return WebhookDelivery{}, err
	}
	// The log says how it went even if the caller has hung up.
	err = s.try(context.WithoutCancel(ctx), a)
	return deliveryView(a.delivery), err
}

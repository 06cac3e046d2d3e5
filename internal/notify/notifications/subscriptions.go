package notifications

import (
	"cmp"
	"context"
	"crypto/ecdh"
	"encoding/base64"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/platform/outbound"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/notifydb"
)

const (
	maxSubscriptions = 10
	maxEndpoint      = 2000
	secretBytes      = 16
)

var (
	subscribing = limits.Rate{Name: "push-subscribe", Burst: 20, Every: 5 * time.Minute}
	testPushes  = limits.Rate{Name: "push-test", Burst: 10, Every: time.Minute}
)

// PushSubscriptionInput is what a browser's PushSubscription gives as JSON.
type PushSubscriptionInput struct {
	Endpoint       string   `json:"endpoint" doc:"Up to 2,000 characters."`
	Keys           PushKeys `json:"keys"`
	ExpirationTime *float64 `json:"expirationTime,omitempty" nullable:"true" doc:"Ignored."`
}

// PushKeys are those for which a push is encrypted (RFC 8291), in base64url.
type PushKeys struct {
	P256DH string `json:"p256dh"`
	Auth   string `json:"auth"`
}

// PushSubscription is a device that gets pushes. Its address and keys are never shown.
type PushSubscription struct {
	ID           string     `json:"id"`
	Service      string     `json:"service" doc:"The host of its push service."`
	UserAgent    string     `json:"user_agent" doc:"Of the login that made it."`
	Current      bool       `json:"current" doc:"Whether that login is the one that asks."`
	FailingSince *time.Time `json:"failing_since"`
	CreatedAt    time.Time  `json:"created_at"`
}

// Subscriptions lists the actor's, newest first.
func (s *Service) Subscriptions(ctx context.Context, actor auth.Actor) ([]PushSubscription, error) {
	if err := actor.RequireIndependent(auth.ScopeAccount); err != nil {
		return nil, err
	}
	return SubscriptionsOf(s.DB.Read(ctx), actor)
}

// SubscriptionsOf is Subscriptions for a caller that has checked who asks.
func SubscriptionsOf(r storage.Reader, actor auth.Actor) ([]PushSubscription, error) {
	sessions, err := r.Sessions(actor.PlayerID, storage.BrowserSession, storage.APISession)
	if err != nil {
		return nil, err
	}
	agents := map[string]string{}
	for _, session := range sessions {
		agents[session.ID] = session.Name
	}
	stored, err := notifydb.Subscriptions(r, actor.PlayerID)
	shown := make([]PushSubscription, len(stored))
	for i, one := range stored {
		shown[i] = show(one, actor, agents[one.SessionID])
	}
	return shown, err
}

func show(stored *notifydb.Subscription, actor auth.Actor, userAgent string) PushSubscription {
	return PushSubscription{
		ID: stored.ID, Service: hostOf(stored), UserAgent: userAgent, Current: stored.SessionID == actor.SessionID,
		FailingSince: stored.FailingSince.Optional(), CreatedAt: stored.CreatedAt.Time(),
	}
}

// hostOf is all of an address that may be shown or logged: the rest is a secret.
func hostOf(stored *notifydb.Subscription) string {
	address, _ := url.Parse(stored.Endpoint) // The guard has read it.
	return address.Host
}

// Subscribe sends the actor's pushes to a device for as long as their login lasts, in
// place of that login's earlier one. The oldest of too many is dropped.
func (s *Service) Subscribe(ctx context.Context, actor auth.Actor, input PushSubscriptionInput, lang i18n.Language) (*PushSubscription, error) {
	if err := cmp.Or(actor.RequireIndependent(auth.ScopeAccount), s.checkEndpoint(input.Endpoint)); err != nil {
		return nil, err
	}
	public, secret := decodeKey(input.Keys.P256DH), decodeKey(input.Keys.Auth)
	if _, err := ecdh.P256().NewPublicKey(public); err != nil {
		return nil, fault.Invalid("keys.p256dh", "bad_push_key")
	}
	if len(secret) != secretBytes {
		return nil, fault.Invalid("keys.auth", "bad_push_secret")
	}
	var shown PushSubscription
	err := s.DB.Write(ctx, func(tx *storage.Tx) error {
		if _, err := lockRecipient(tx, actor.PlayerID, lang); err != nil {
			return err
		}
		session, err := tx.LockSession(actor.SessionID)
		if session == nil {
			return cmp.Or[error](err, fault.Unauthenticated("unauthenticated"))
		}
		if err := s.Limits.Take(tx, subscribing, actor.PlayerID); err != nil {
			return err
		}
		added := &notifydb.Subscription{
			ID: ids.New(), PlayerID: actor.PlayerID, SessionID: session.ID, Endpoint: input.Endpoint, CreatedAt: tx.Now.Wall,
			PublicKey: base64.RawURLEncoding.EncodeToString(public), Secret: base64.RawURLEncoding.EncodeToString(secret),
		}
		if err := notifydb.Subscribe(tx, added); err != nil {
			return err
		}
		shown = show(added, actor, session.Name)
		all, err := notifydb.Subscriptions(tx, actor.PlayerID)
		if len(all) > maxSubscriptions {
			return tx.Delete(all[len(all)-1])
		}
		return err
	})
	return &shown, err
}

func (s *Service) checkEndpoint(endpoint string) error {
	if err := fault.CheckLine("endpoint", endpoint, 1, maxEndpoint); err != nil {
		return err
	}
	// A URL is ASCII, which keeps the longest within what an index can hold.
	switch err := s.guard.Check(endpoint); {
	case errors.Is(err, outbound.ErrRefused):
		return fault.Invalid("endpoint", "push_not_public")
	case err != nil || len(endpoint) > maxEndpoint:
		return fault.Invalid("endpoint", "bad_push_endpoint")
	}
	return nil
}

// decodeKey reads base64 in either alphabet, padded or not, since clients send them all. Anything else is nil.
func decodeKey(text string) []byte {
	key, err := base64.RawURLEncoding.DecodeString(strings.NewReplacer("+", "-", "/", "_", "=", "").Replace(text))
	if err != nil {
		return nil
	}
	return key
}

// Unsubscribe removes one of the actor's subscriptions.
func (s *Service) Unsubscribe(ctx context.Context, actor auth.Actor, id string) error {
	return s.withSubscription(ctx, actor, id, func(tx *storage.Tx, own *notifydb.Subscription) error { return tx.Delete(own) })
}

// SendTest queues a push to one of them, whatever kinds are chosen.
func (s *Service) SendTest(ctx context.Context, actor auth.Actor, id string) error {
	return s.withSubscription(ctx, actor, id, func(tx *storage.Tx, own *notifydb.Subscription) error {
		if err := s.Limits.Take(tx, testPushes, actor.PlayerID); err != nil {
			return err
		}
		test := notifydb.Notification{Occasion: notifydb.Occasion{PlayerID: actor.PlayerID, Code: testCode}}
		return s.store(tx, []*notifydb.Notification{addressed(tx, test, own.ID, tx.Now.Wall)})
	})
}

func (s *Service) withSubscription(ctx context.Context, actor auth.Actor, id string, act func(*storage.Tx, *notifydb.Subscription) error) error {
	if err := actor.RequireIndependent(auth.ScopeAccount); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		found, err := notifydb.SubscriptionByID(tx, id)
		if found == nil || found.PlayerID != actor.PlayerID {
			return cmp.Or[error](err, fault.NotFound("push_subscription"))
		}
		return act(tx, found)
	})
}

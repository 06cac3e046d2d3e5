// Package accounts registers players and proves who they are.
package accounts

import (
	"context"
	"crypto/rand"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/presence"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// Config sets up the service.
type Config struct {
	// SigningKey signs access tokens. Without one, a random key is made and kept in the database.
	SigningKey string
	// PasswordCost is lowered by tests.
	PasswordCost auth.Cost
	// NoVisitors lets nobody play without an account.
	NoVisitors bool
}

// Service holds the rules of accounts and sessions.
type Service struct {
	*core.Core
	presence *presence.Tracker
	signer   *auth.Signer
	cost     auth.Cost
	// hashing admits few hashes at once: each takes a core and 19 MiB.
	hashing chan struct{}
	// decoyHash makes a login with an unknown name take as long as any other.
	decoyHash  func() string
	verified   *verifiedCache
	noVisitors bool
}

// Client describes where a request came from.
type Client struct {
	Address   string
	UserAgent string
}

// New returns the service.
func New(ctx context.Context, c *core.Core, tracker *presence.Tracker, config Config) (*Service, error) {
	key := config.SigningKey
	if key == "" {
		err := c.DB.Write(ctx, func(tx *storage.Tx) (err error) {
			key, err = tx.KeepSetting("signing_key", rand.Text()+rand.Text())
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("keep a signing key: %w", err)
		}
	}
	signer, err := auth.NewSigner([]byte(key))
	if err != nil {
		return nil, err
	}
	s := &Service{
		Core: c, verified: newVerifiedCache(), presence: tracker, signer: signer, cost: config.PasswordCost, noVisitors: config.NoVisitors,
		hashing: make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1)),
	}
	if s.cost == (auth.Cost{}) {
		s.cost = auth.DefaultCost()
	}
	s.decoyHash = sync.OnceValue(func() string { return auth.HashPassword(rand.Text(), s.cost) })
	s.OnRevoke(s.verified.forgetPlayer)
	c.DB.OnRewind(s.verified.forgetAll)
	c.OnErase(func(tx *storage.Tx, playerID string) error { return tx.ErasePersonalData(playerID, "sessions") })
	c.Every("forget credentials", time.Minute, func(context.Context) error { s.verified.forgetAll(); return nil })
	c.Every("drop expired sessions", core.TidyEvery, func(ctx context.Context) error { return c.DB.DropExpiredSessions(ctx) })
	return s, nil
}

// inTurn runs a hash when one of the few places is free.
func (s *Service) inTurn(ctx context.Context, hash func()) error {
	select {
	case s.hashing <- struct{}{}:
	case <-ctx.Done():
		return fault.Unavailable(ctx.Err())
	}
	defer func() { <-s.hashing }()
	hash()
	return nil
}

// HashPassword checks a new password, given in the named field, and hashes it.
func (s *Service) HashPassword(ctx context.Context, field, password string) (hash string, err error) {
	if err := checkPassword(field, password); err != nil {
		return "", err
	}
	err = s.inTurn(ctx, func() { hash = auth.HashPassword(normalise(password), s.cost) })
	return hash, err
}

// isPassword reports whether password is that of player, who may be nil.
func (s *Service) isPassword(ctx context.Context, player *storage.Player, password string) (right bool, err error) {
	err = s.inTurn(ctx, func() {
		if player == nil || player.Kind != storage.Account {
			auth.CheckPassword(password, s.decoyHash())
			return
		}
		right = auth.CheckPassword(normalise(password), player.PasswordHash)
	})
	return right, err
}

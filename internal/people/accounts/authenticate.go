package accounts

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
)

const (
	// trustFor bounds how long a revocation whose hint was lost goes unnoticed.
	trustFor   = 2 * time.Second
	touchEvery = time.Hour

	maxCachedCredentials = 100_000
)

// Authenticate returns who holds an access token or an API token.
func (s *Service) Authenticate(ctx context.Context, bearer string) (auth.Actor, error) {
	return s.authenticate(ctx, presented{bearer, storage.TokenSession})
}

// AuthenticateCookie returns who holds a browser session.
func (s *Service) AuthenticateCookie(ctx context.Context, value string) (auth.Actor, error) {
	return s.authenticate(ctx, presented{value, storage.BrowserSession})
}

// presented is a credential, and the kind of session whose secret it may be.
type presented struct {
	text string
	kind storage.SessionKind
}

func (s *Service) authenticate(ctx context.Context, credential presented) (auth.Actor, error) {
	now := s.DB.Estimate().Wall
	known, generation := s.verified.get(credential)
	if known.until <= now {
		var err error
		if known, err = s.verify(ctx, credential, now); err != nil {
			return auth.Actor{}, err
		}
		s.verified.put(credential, known, generation)
		s.presence.Seen(known.actor.PlayerID)
	}
	return known.actor, nil
}

func (s *Service) verify(ctx context.Context, credential presented, now instant.Wall) (verified, error) {
	refused, until := fault.Unauthenticated("unauthenticated"), now.Add(trustFor)
	sessionID, secret, isSecret := splitCredential(credential.text)
	if !isSecret {
		access, err := s.signer.Verify(credential.text, now.Time())
		if err != nil || credential.kind == storage.BrowserSession {
			return verified{}, refused
		}
		sessionID, until = access.SessionID, min(until, instant.WallOf(access.ExpiresAt))
	}
	r := s.DB.Read(ctx)
	session, err := r.Session(sessionID)
	switch {
	case err != nil:
		return verified{}, err
	case session == nil, session.ExpiresAt != 0 && session.ExpiresAt <= now,
		isSecret && (session.Kind != credential.kind || !auth.CheckSecret(secret, session.SecretHash)):
		return verified{}, refused
	}
	player, err := r.Player(session.PlayerID)
	switch {
	case err != nil:
		return verified{}, err
	case player.Suspended || player.Kind != storage.Account && (player.Kind != storage.Visitor || s.noVisitors):
		return verified{}, refused
	case isSecret && now.Sub(session.UsedAt) > touchEvery:
		s.Report("touch a session", s.touch(ctx, sessionID))
	}
	return verified{until: until, actor: auth.Actor{
		PlayerID: player.ID, Username: player.Handle, SessionID: session.ID, Admin: player.Admin, Scopes: session.Scopes,
		PupilOf: player.PupilOf, Visitor: player.Kind == storage.Visitor,
	}}, nil
}

// touch records a session's use, which also prolongs it.
func (s *Service) touch(ctx context.Context, sessionID string) error {
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		session, err := tx.LockSession(sessionID)
		if session == nil {
			return err
		}
		if session.UsedAt = tx.Now.Wall; session.ExpiresAt != 0 {
			session.ExpiresAt = tx.Now.Wall.Add(SessionLifetime)
		}
		return tx.Update(session)
	})
}

type verified struct {
	actor auth.Actor
	until instant.Wall
}

// verifiedCache spares most requests a signature check and two queries.
type verifiedCache struct {
	// As an interface, the cache is not compiled again in each package that imports this one.
	entries simplelru.LRUCache[presented, verified]
	// generation keeps a check that began before a revocation out of the cache.
	generation atomic.Int64
	changing   sync.Mutex
}

func newVerifiedCache() *verifiedCache {
	entries, _ := lru.New[presented, verified](maxCachedCredentials) // Only a size below 1 fails.
	return &verifiedCache{entries: entries}
}

func (c *verifiedCache) get(credential presented) (entry verified, generation int64) {
	entry, _ = c.entries.Peek(credential)
	return entry, c.generation.Load()
}

func (c *verifiedCache) put(credential presented, entry verified, generation int64) {
	c.changing.Lock()
	defer c.changing.Unlock()
	if generation == c.generation.Load() {
		c.entries.Add(credential, entry)
	}
}

func (c *verifiedCache) forgetPlayer(playerID string) {
	c.changing.Lock()
	defer c.changing.Unlock()
	c.generation.Add(1)
	for _, credential := range c.entries.Keys() {
		if entry, _ := c.entries.Peek(credential); entry.actor.PlayerID == playerID {
			c.entries.Remove(credential)
		}
	}
}

func (c *verifiedCache) forgetAll() {
	c.changing.Lock()
	defer c.changing.Unlock()
	c.generation.Add(1)
	c.entries.Purge()
}

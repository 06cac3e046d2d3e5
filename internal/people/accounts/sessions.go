package accounts

import (
	"context"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
)

// CookieName is the cookie that holds a browser session.
const CookieName = "damiera_session"

// SessionLifetime is how long a session lasts without being used.
const SessionLifetime = 30 * 24 * time.Hour

const (
	maxSessions      = 100
	maxUserAgent     = 200
	credentialPrefix = "dmr_"
	revocation       = "revocation"
	// reuseGrace lets two requests of one client race to refresh without ending its session.
	reuseGrace = 30 * time.Second
)

// credential is what the client holds: the session's id and its secret.
func credential(session *storage.Session, secret string) string {
	return credentialPrefix + session.ID + "_" + secret
}

func splitCredential(text string) (sessionID, secret string, ok bool) {
	rest, ok := strings.CutPrefix(text, credentialPrefix)
	sessionID, secret, _ = strings.Cut(rest, "_")
	return sessionID, secret, ok && fault.CheckLine("", sessionID, 1, 40) == nil
}

func (s *Service) startSession(
	tx *storage.Tx, playerID string, kind storage.SessionKind, scopes []auth.Scope, client Client,
) (*storage.Session, string, error) {
	others, err := tx.Sessions(playerID, storage.BrowserSession, storage.APISession)
	if err != nil {
		return nil, "", err
	}
	if len(others) >= maxSessions {
		if err := s.EndSession(tx, &others[len(others)-1]); err != nil {
			return nil, "", err
		}
	}
	secret, hash := auth.NewSecret()
	session := &storage.Session{
		ID: ids.New(), PlayerID: playerID, Kind: kind, Scopes: scopes, SecretHash: hash,
		Name:      strings.ToValidUTF8(client.UserAgent[:min(len(client.UserAgent), maxUserAgent)], ""),
		CreatedAt: tx.Now.Wall, UsedAt: tx.Now.Wall, ExpiresAt: tx.Now.Wall.Add(SessionLifetime),
	}
	return session, secret, tx.Insert(session)
}

func (s *Service) tokens(session *storage.Session, secret string) (*Tokens, error) {
	access, err := s.signer.Sign(session.PlayerID, session.ID, session.UsedAt.Time())
	return &Tokens{
		AccessToken: access, RefreshToken: credential(session, secret),
		TokenType: "Bearer", ExpiresIn: int(auth.AccessLifetime.Seconds()),
	}, err
}

// Refresh trades a refresh token for a new pair. One that comes back after it
// was traded has been copied, so its session is ended.
func (s *Service) Refresh(ctx context.Context, refreshToken string) (*Tokens, error) {
	sessionID, secret, ok := splitCredential(refreshToken)
	if !ok {
		return nil, fault.Unauthenticated("bad_refresh_token")
	}
	var tokens *Tokens
	err := s.DB.Write(ctx, func(tx *storage.Tx) error {
		tokens = nil
		session, err := tx.LockSession(sessionID)
		if session == nil || session.Kind != storage.APISession || session.ExpiresAt <= tx.Now.Wall {
			return err
		}
		if auth.CheckSecret(secret, session.PreviousHash) && tx.Now.Wall.Sub(session.UsedAt) > reuseGrace {
			return s.EndSession(tx, session)
		}
		if !auth.CheckSecret(secret, session.SecretHash) {
			return nil
		}
		next, hash := auth.NewSecret()
		session.PreviousHash, session.SecretHash = session.SecretHash, hash
		session.UsedAt, session.ExpiresAt = tx.Now.Wall, tx.Now.Wall.Add(SessionLifetime)
		if tokens, err = s.tokens(session, next); err != nil {
			return err
		}
		return tx.Update(session)
	})
	if err == nil && tokens == nil {
		err = fault.Unauthenticated("bad_refresh_token")
	}
	return tokens, err
}

// Logout ends the actor's session. Its access tokens stop working too.
func (s *Service) Logout(ctx context.Context, actor auth.Actor) error {
	if err := actor.RequireOrVisitor(auth.ScopeRead); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		return s.EndSession(tx, &storage.Session{ID: actor.SessionID, PlayerID: actor.PlayerID})
	})
}

// EndSession removes a session, and has every process refuse it.
func (s *Service) EndSession(tx *storage.Tx, session *storage.Session) error {
	s.Revoke(tx, session.PlayerID)
	return tx.Delete(session)
}

// EndLogins removes a player's sessions, and leaves their API tokens. Call it within Change.
func (s *Service) EndLogins(tx *storage.Tx, playerID string) error {
	return tx.DeleteSessions(playerID, storage.BrowserSession, storage.APISession)
}

// Revoke has every process check a player's credentials and sockets again,
// after tx has changed their sessions, name, role or standing.
func (s *Service) Revoke(tx *storage.Tx, playerID string) { s.Hub.ChangedBy(tx, revocation, playerID) }

// OnRevoke calls check, which must not block, after each Revoke on any process.
func (s *Service) OnRevoke(check func(playerID string)) { s.Hub.Watch(revocation, check) }

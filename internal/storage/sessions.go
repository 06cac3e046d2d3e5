package storage

import (
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// SessionKind says what a session's secret is.
type SessionKind string

// The kinds of session.
const (
	BrowserSession SessionKind = "browser" // a cookie
	APISession     SessionKind = "api"     // a refresh token
	TokenSession   SessionKind = "token"   // a named API token
)

// Session is a login. Only hashes of its secrets are stored.
type Session struct {
	ID       string
	PlayerID string
	Kind     SessionKind
	// Name is a token's name, or else the client's user agent.
	Name   string
	Scopes []auth.Scope `gorm:"serializer:json"`
	// PreviousHash is of the refresh token that SecretHash's replaced, at UsedAt.
	SecretHash, PreviousHash string
	CreatedAt, UsedAt        instant.Wall
	ExpiresAt                instant.Wall
}

// Session finds a session, or nil.
func (r Reader) Session(id string) (*Session, error) {
	return find.Maybe[Session](r.orm.Where("id = ?", id))
}

// LockSession is Session for a change.
func (tx *Tx) LockSession(id string) (*Session, error) {
	return find.Maybe[Session](tx.locking().Where("id = ?", id))
}

// Sessions lists a player's sessions of the given kinds, newest first.
func (r Reader) Sessions(playerID string, kinds ...SessionKind) ([]Session, error) {
	return find.All[Session](r.orm.Where("player_id = ? AND kind IN ?", playerID, kinds).Order("id DESC"))
}

// DeleteSessions ends a player's sessions of the given kinds.
func (tx *Tx) DeleteSessions(playerID string, kinds ...SessionKind) error {
	return tx.orm.Exec("DELETE FROM sessions WHERE player_id = ? AND kind IN ?", playerID, kinds).Error
}

// DropExpiredSessions forgets the sessions that have run out.
func (db *DB) DropExpiredSessions(ctx context.Context) error {
	return db.purge(ctx, "sessions", "expires_at BETWEEN 1 AND ?", db.Estimate().Wall)
}

// ValidSessions says which of the sessions still exist, for a player who is not suspended.
func (r Reader) ValidSessions(ids []string) ([]string, error) {
	return find.AllIn[string](r.orm.Table("sessions").Select("sessions.id").
		Joins("JOIN players ON players.id = player_id AND NOT suspended"), "sessions.id", ids)
}

package storage

import (
	"context"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// Email is the address of an account.
type Email struct {
	PlayerID string `gorm:"primaryKey"`
	Address  string
	Folded   string
	Verified bool
	// PendingAddress replaces a verified address once it is verified itself.
	PendingAddress string
	// Language is the tag of the language in which to write.
	Language string
}

// LinkPurpose says what a one-time link does.
type LinkPurpose string

// The purposes of a link.
const (
	VerifyEmail   LinkPurpose = "verify_email"
	ResetPassword LinkPurpose = "reset_password"
)

// Link is a one-time link. Only a hash of its secret is stored.
type Link struct {
	ID         string
	PlayerID   string
	Purpose    LinkPurpose
	SecretHash string
	// Basis is a hash of what must be unchanged for the link to work.
	Basis     string
	Sent      bool
	ExpiresAt instant.Wall
}

// ResetRequest asks for a link for the account with this username or address.
type ResetRequest struct{ ID, Account string }

// TakeResetRequest removes a request and returns its account, or "" if it has gone.
func (tx *Tx) TakeResetRequest(id string) (account string, err error) {
	err = tx.orm.Raw("DELETE FROM reset_requests WHERE id = ? RETURNING account", id).Scan(&account).Error
	return account, err
}

// Email finds a player's address, or nil.
func (r Reader) Email(playerID string) (*Email, error) {
	return find.Maybe[Email](r.orm.Where("player_id = ?", playerID))
}

// VerifiedEmails finds up to limit verified addresses by the address or by a
// username that the owner has or had, in lower case.
func (r Reader) VerifiedEmails(folded string, limit int) ([]Email, error) {
	return find.All[Email](r.orm.Where("verified AND (folded = ? OR player_id = (SELECT player_id FROM handles WHERE folded = ?))", folded, folded).
		Order("player_id").Limit(limit))
}

// Link finds a link, or nil.
func (r Reader) Link(id string) (*Link, error) { return find.Maybe[Link](r.orm.Where("id = ?", id)) }

// DeleteLinks ends a player's links of the given purposes.
func (tx *Tx) DeleteLinks(playerID string, purposes ...LinkPurpose) error {
	return tx.orm.Exec("DELETE FROM links WHERE player_id = ? AND purpose IN ?", playerID, purposes).Error
}

// DropExpiredLinks forgets the links that have run out.
func (db *DB) DropExpiredLinks(ctx context.Context) error {
	return db.purge(ctx, "links", "expires_at <= ?", db.Estimate().Wall)
}

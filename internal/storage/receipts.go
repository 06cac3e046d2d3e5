package storage

import (
	"context"

	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// Receipt records a request that must act only once.
type Receipt struct {
	ID        string `gorm:"primaryKey"`
	BusyUntil instant.Play
	ExpiresAt instant.Wall
	// Answer is empty until the act has succeeded.
	Answer []byte
}

// Receipt returns a receipt, or nil.
func (r Reader) Receipt(id string) (*Receipt, error) {
	return find.Maybe[Receipt](r.orm.Where("id = ?", id))
}

// ClaimReceipt stores a receipt without an answer, unless one with its id has yet to expire.
func (tx *Tx) ClaimReceipt(id string, busyUntil instant.Play, expiresAt instant.Wall) (claimed bool, err error) {
	result := tx.orm.Exec(`INSERT INTO receipts VALUES (?, ?, ?, NULL) ON CONFLICT (id) DO UPDATE
		SET busy_until = excluded.busy_until, expires_at = excluded.expires_at, answer = NULL
		WHERE receipts.expires_at <= ?`, id, busyUntil, expiresAt, tx.Now.Wall)
	return result.RowsAffected > 0, result.Error
}

// ProlongReceipt records that a request is still acting.
func (tx *Tx) ProlongReceipt(id string, busyUntil instant.Play) error {
	return tx.receipt(id).Update("busy_until", busyUntil).Error
}

// AnswerReceipt stores the answer of a request that has acted.
func (tx *Tx) AnswerReceipt(id string, answer []byte) error {
	return tx.receipt(id).Update("answer", answer).Error
}

func (tx *Tx) receipt(id string) *gorm.DB { return tx.orm.Model(&Receipt{}).Where("id = ?", id) }

// DropExpiredReceipts forgets the receipts whose time is over.
func (db *DB) DropExpiredReceipts(ctx context.Context) error {
	return db.purge(ctx, "receipts", "expires_at <= ?", db.Estimate().Wall)
}

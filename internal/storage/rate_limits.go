package storage

import (
	"context"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/pieces"
)

// Spend moves the time at which a bucket is whole again by cost, which may be
// negative, and returns it.
func (tx *Tx) Spend(bucket string, cost time.Duration) (fullAt instant.Wall, err error) {
	now, ms := tx.Now.Wall, cost.Milliseconds()
	const spend = `INSERT INTO rate_limits VALUES (?, ?) ON CONFLICT (bucket) DO UPDATE
		SET full_at = CASE WHEN rate_limits.full_at > ? THEN rate_limits.full_at + ? ELSE excluded.full_at END`
	if !pieces.Rehearsing(tx.orm) {
		err = tx.orm.Raw(spend+" RETURNING full_at", bucket, now.Add(cost), now, ms).Scan(&fullAt).Error
		return fullAt, err
	}
	if err := tx.orm.Raw("SELECT full_at FROM rate_limits WHERE bucket = ?", bucket).Scan(&fullAt).Error; err != nil {
		return 0, err
	}
	return max(fullAt, now).Add(cost), tx.orm.Exec(spend, bucket, now.Add(cost), now, ms).Error
}

// DropBuckets forgets a bucket, and those whose names go on from its own after a space.
func (tx *Tx) DropBuckets(bucket string) error {
	literal := strings.NewReplacer("!", "!!", "_", "!_", "%", "!%").Replace(bucket)
	return tx.orm.Exec(`DELETE FROM rate_limits WHERE bucket = ? OR bucket LIKE ? ESCAPE '!'`, bucket, literal+" %").Error
}

// DropFullBuckets forgets the buckets that are whole again.
func (db *DB) DropFullBuckets(ctx context.Context) error {
	return db.purge(ctx, "rate_limits", "full_at <= ?", db.Estimate().Wall)
}

package storage

import (
	"strings"
	"time"

	"github.com/damiera/damiera/internal/platform/instant"
)

// Spend moves the time at which a bucket is whole again by cost, which may be
// negative, and returns it.
func (tx *Tx) Spend(bucket string, cost time.Duration) (fullAt instant.Wall, err error) {
	now, ms := tx.Now.Wall, cost.Milliseconds()
	err = tx.orm.Raw(`INSERT INTO rate_limits VALUES (?, ?) ON CONFLICT (bucket) DO UPDATE
		SET full_at = CASE WHEN rate_limits.full_at > ? THEN rate_limits.full_at + ? ELSE excluded.full_at END
		RETURNING full_at`, bucket, now.Add(cost), now, ms).Scan(&fullAt).Error
	return fullAt, err
}

// DropBuckets forgets a bucket, and those whose names go on from its own after a space.
func (tx *Tx) DropBuckets(bucket string) error {
	literal := strings.NewReplacer("!", "!!", "_", "!_", "%", "!%").Replace(bucket)
	return tx.orm.Exec(`DELETE FROM rate_limits WHERE bucket = ? OR bucket LIKE ? ESCAPE '!'`, bucket, literal+" %").Error
}

// DropFullBuckets forgets the buckets that are whole again.
func (tx *Tx) DropFullBuckets() error {
	return tx.orm.Exec("DELETE FROM rate_limits WHERE full_at <= ?", tx.Now.Wall).Error
}

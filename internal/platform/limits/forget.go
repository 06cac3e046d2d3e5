package limits

import (
	"context"

	"github.com/damiera/damiera/internal/storage"
)

// Forget clears the count of who, and of each who that adds more words to that one.
func (l *Limits) Forget(tx *storage.Tx, rate Rate, who string) error {
	return tx.DropBuckets(rate.Name + " " + who)
}

// DropFull removes the counts that have run down to nothing.
func (l *Limits) DropFull(ctx context.Context) error { return l.db.DropFullBuckets(ctx) }

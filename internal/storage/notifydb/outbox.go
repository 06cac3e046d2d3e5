package notifydb

import (
	"cmp"
	"context"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// Notification is an occasion that waits to be told on one channel.
type Notification struct {
	ID string
	Occasion
	// Target is a subscription or, for mail, the player.
	Target string
	// Whoever looks at Page or at OtherPage needs no telling.
	Page, OtherPage  string
	DueAt, CreatedAt instant.Wall
	Attempts         int
}

// TakeNext removes and returns the target's notification that was due first, if one is due.
// Of two servers that ask together, only one gets it.
func TakeNext(tx *storage.Tx, target string) ([]*Notification, error) {
	return find.All[*Notification](find.In(tx).Raw(`DELETE FROM notifications WHERE id =
		(SELECT id FROM notifications WHERE target = ? AND due_at <= ? ORDER BY due_at, id LIMIT 1) RETURNING *`, target, tx.Now.Wall))
}

// TakeAll removes and returns all of a target's notifications, provided that one of them is due.
func TakeAll(tx *storage.Tx, target string) ([]*Notification, error) {
	if err := tx.TakeTurn("notifications " + target); err != nil {
		return nil, err
	}
	return find.All[*Notification](find.In(tx).Raw(`DELETE FROM notifications WHERE target = ?
		AND EXISTS (SELECT 1 FROM notifications WHERE target = ? AND due_at <= ?) RETURNING *`, target, target, tx.Now.Wall))
}

// PostponeDue makes a target's due notifications wait.
func PostponeDue(tx *storage.Tx, target string, until instant.Wall) error {
	return find.In(tx).Exec("UPDATE notifications SET due_at = ? WHERE target = ? AND due_at <= ?", until, target, tx.Now.Wall).Error
}

// DropBefore removes old notifications and notes, and the looks of processes that have gone.
func DropBefore(ctx context.Context, db *storage.DB, before instant.Wall) error {
	return cmp.Or(
		db.Purge(ctx, find.Pass{}, "notifications", "created_at < ?", before),
		db.Purge(ctx, find.Pass{}, "noted_occasions", "noted_at < ?", before),
		db.Purge(ctx, find.Pass{}, "looks", "node_id NOT IN (SELECT id FROM nodes)"))
}

// Package webhookdb holds the SQL of webhooks and their deliveries. Whoever changes a
// webhook's deliveries holds its row's lock.
package webhookdb

import (
	"context"
	"database/sql"

	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/internal/storage/pieces"
)

// Webhook is an address to which a tournament's news goes.
type Webhook struct {
	ID, TournamentID, OwnerID string
	URL, Secret               string
	// Stopped says why it gets no more news, or is empty.
	Stopped                string
	DeliveredAt, CreatedAt instant.Wall
}

// Delivery is one message to one webhook, with its latest attempt.
type Delivery struct {
	ID, WebhookID string
	Type, Facts   string
	// DueAt is 0 once it is delivered or given up.
	DueAt      instant.Wall
	Attempts   int
	TriedAt    instant.Wall
	HTTPStatus int
	Problem    string
	CreatedAt  instant.Wall
}

// TableName is for GORM.
func (Delivery) TableName() string { return "webhook_deliveries" }

// Of lists a tournament's webhooks, oldest first.
func Of(r find.Source, tournamentID string) ([]*Webhook, error) {
	return find.All[*Webhook](find.In(r).Where("tournament_id = ?", tournamentID).Order("id"))
}

// LockOf is Of for a change.
func LockOf(tx *storage.Tx, tournamentID string) ([]*Webhook, error) {
	return find.All[*Webhook](find.Locking(tx).Where("tournament_id = ?", tournamentID).Order("id"))
}

// LockOwnedBy locks a player's webhooks.
func LockOwnedBy(tx *storage.Tx, playerID string) ([]*Webhook, error) {
	return find.All[*Webhook](find.Locking(tx).Where("owner_id = ?", playerID).Order("id"))
}

// Lock locks a webhook, or returns nil.
func Lock(tx *storage.Tx, id string) (*Webhook, error) {
	return find.Maybe[Webhook](find.Locking(tx).Where("id = ?", id))
}

// OwnedBy lists a page of a player's webhooks, newest first.
func OwnedBy(r find.Source, playerID string, w paging.Window) ([]*Webhook, error) {
	return find.All[*Webhook](find.NewestFirst(find.In(r).Where("owner_id = ?", playerID), w))
}

// CountOwnedBy counts a player's webhooks on tournaments that are not over.
func CountOwnedBy(r find.Source, playerID string) (int, error) {
	return find.Count(find.In(r).Table("webhooks").Joins("JOIN tournaments t ON t.id = tournament_id").
		Where("webhooks.owner_id = ? AND t.finished_at = 0", playerID))
}

// Delete removes a webhook with its deliveries.
func Delete(tx *storage.Tx, hook *Webhook) error {
	if err := pieces.ExecMany(find.In(tx), "DELETE FROM webhook_deliveries WHERE webhook_id = @id", sql.Named("id", hook.ID)); err != nil {
		return err
	}
	return tx.Delete(hook)
}

// DeliveryOf finds one of a webhook's deliveries.
func DeliveryOf(r find.Source, webhookID, id string) (*Delivery, error) {
	return find.One[Delivery](find.In(r).Where("webhook_id = ? AND id = ?", webhookID, id), "delivery")
}

// Deliveries lists a page of a webhook's, newest first.
func Deliveries(r find.Source, webhookID string, w paging.Window) ([]*Delivery, error) {
	return find.All[*Delivery](find.NewestFirst(find.In(r).Where("webhook_id = ?", webhookID), w))
}

func waiting(r find.Source, webhookID string) *gorm.DB {
	return find.In(r).Model(&Delivery{}).Where("webhook_id = ? AND due_at <> 0", webhookID)
}

// Next finds the delivery that is due first, or nil.
func Next(r find.Source, webhookID string) (*Delivery, error) {
	return find.Maybe[Delivery](waiting(r, webhookID).Order("due_at, id"))
}

// CountWaiting counts the deliveries that will be tried.
func CountWaiting(r find.Source, webhookID string) (int, error) {
	return find.Count(waiting(r, webhookID))
}

// GiveUpWaiting ends them, noting the problem in those that have met no other.
func GiveUpWaiting(tx *storage.Tx, webhookID, problem string) error {
	return pieces.ExecMany(find.In(tx),
		"UPDATE webhook_deliveries SET due_at = 0, problem = coalesce(nullif(problem, ''), @problem) WHERE webhook_id = @id AND due_at <> 0",
		sql.Named("problem", problem), sql.Named("id", webhookID))
}

// DropBefore removes the old deliveries that are done with.
func DropBefore(ctx context.Context, db *storage.DB, before instant.Wall) error {
	return db.Purge(ctx, find.Pass{}, "webhook_deliveries", "created_at < ? AND due_at = 0", before)
}

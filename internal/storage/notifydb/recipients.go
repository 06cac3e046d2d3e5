// Package notifydb holds the SQL of notifications: who wants them, what calls for
// them, what waits to be sent, and who is looking already.
package notifydb

import (
	"gorm.io/gorm/clause"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// Keys sign the site's pushes.
type Keys struct{ PublicKey, PrivateKey string }

// ReadKeys returns them, or nil before the first start.
func ReadKeys(r find.Source) (*Keys, error) { return find.Maybe[Keys](find.In(r).Table("push_keys")) }

// OfferKeys stores them, unless another server has stored its own.
func OfferKeys(tx *storage.Tx, keys Keys) error {
	return find.In(tx).Exec("INSERT INTO push_keys VALUES (1, ?, ?) ON CONFLICT DO NOTHING", keys.PublicKey, keys.PrivateKey).Error
}

// Recipient is a player's choices. Its lock guards the player's subscriptions too.
type Recipient struct {
	PlayerID         string   `gorm:"primaryKey"`
	Push             []string `gorm:"serializer:json"`
	Mail             []string `gorm:"serializer:json"`
	Language         string
	UnsubscribeToken string
	MailedAt         instant.Wall
	Version          int64
}

// RecipientOf finds a player's choices, or nil.
func RecipientOf(r find.Source, playerID string) (*Recipient, error) {
	return find.Maybe[Recipient](find.In(r).Where("player_id = ?", playerID))
}

// Recipients finds the choices of those among the players who have any.
func Recipients(r find.Source, playerIDs []string) ([]*Recipient, error) {
	return find.AllIn[*Recipient](find.In(r), "player_id", playerIDs)
}

// AnyRecipient reports whether anybody has set up notifications.
func AnyRecipient(r find.Source) (bool, error) {
	found, err := find.Maybe[Recipient](find.In(r))
	return found != nil, err
}

// RecipientWith finds the holder of an unsubscribe token, or nil.
func RecipientWith(r find.Source, token string) (*Recipient, error) {
	return find.Maybe[Recipient](find.In(r).Where("unsubscribe_token = ?", token))
}

// LockRecipient locks a player's choices, which are the given ones if they had none.
func LockRecipient(tx *storage.Tx, first *Recipient) (*Recipient, error) {
	if err := find.In(tx).Clauses(clause.OnConflict{DoNothing: true}).Create(first).Error; err != nil {
		return nil, err
	}
	return find.One[Recipient](find.Locking(tx).Where("player_id = ?", first.PlayerID), "player")
}

// SetLanguage changes a recipient's language.
func SetLanguage(tx *storage.Tx, playerID, tag string) error {
	return find.In(tx).Exec("UPDATE recipients SET language = ? WHERE player_id = ?", tag, playerID).Error
}

// NoteMailed records that a mail goes out now.
func NoteMailed(tx *storage.Tx, playerID string) error {
	return find.In(tx).Exec("UPDATE recipients SET mailed_at = ? WHERE player_id = ?", tx.Now.Wall, playerID).Error
}

// StopMail turns off every kind of mail.
func StopMail(tx *storage.Tx, playerID string) error {
	return find.In(tx).Exec("UPDATE recipients SET mail = '[]', version = version + 1 WHERE player_id = ? AND mail <> '[]'", playerID).Error
}

// Erase removes all that is kept here about a player.
func Erase(tx *storage.Tx, playerID string) error {
	for _, table := range []string{"recipients", "push_subscriptions", "notifications", "noted_occasions", "looks"} {
		if err := find.In(tx).Exec("DELETE FROM "+table+" WHERE player_id = ?", playerID).Error; err != nil {
			return err
		}
	}
	return nil
}

// Subscription is where the pushes for one login go.
type Subscription struct {
	ID, PlayerID, SessionID     string
	Endpoint, PublicKey, Secret string
	FailingSince, CreatedAt     instant.Wall
}

// TableName is for GORM.
func (Subscription) TableName() string { return "push_subscriptions" }

// SubscriptionByID finds a subscription, or nil.
func SubscriptionByID(r find.Source, id string) (*Subscription, error) {
	return find.Maybe[Subscription](find.In(r).Where("id = ?", id))
}

// Subscriptions lists those of some players, each player's newest first.
func Subscriptions(r find.Source, playerIDs ...string) ([]*Subscription, error) {
	return find.AllIn[*Subscription](find.In(r).Order("created_at DESC, id DESC"), "player_id", playerIDs)
}

// Subscribe stores a subscription in place of any with its address or its login.
func Subscribe(tx *storage.Tx, s *Subscription) error {
	err := find.In(tx).Exec("DELETE FROM push_subscriptions WHERE endpoint = ? OR session_id = ?", s.Endpoint, s.SessionID).Error
	if err != nil {
		return err
	}
	return tx.Insert(s)
}

// SetFailingSince notes when a subscription began to fail, or 0.
func SetFailingSince(tx *storage.Tx, id string, since instant.Wall) error {
	return find.In(tx).Exec("UPDATE push_subscriptions SET failing_since = ? WHERE id = ?", since, id).Error
}

// Package followdb stores whom and which clubs each player follows.
package followdb

import (
	"database/sql"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/internal/storage/pieces"
)

// Follow says that a player follows another.
type Follow struct {
	PlayerID   string `gorm:"primaryKey"`
	FollowedID string `gorm:"primaryKey"`
}

// ClubFollow says that a player follows a club.
type ClubFollow struct {
	PlayerID string `gorm:"primaryKey"`
	ClubID   string `gorm:"primaryKey"`
}

// Contact is an account as a follower finds it.
type Contact struct {
	storage.Player
	Followed, Connected bool
	// Reachable says that the two may play each other.
	Reachable bool
}

const (
	followed  = "SELECT followed_id FROM follows WHERE player_id = @viewer"
	clubmates = `SELECT m.player_id FROM club_follows f JOIN memberships m ON m.club_id = f.club_id
		WHERE f.player_id = @viewer AND m.role <> 'requested'`
	connected = "EXISTS (SELECT 1 FROM connections WHERE player_id = other.id)"
)

var reachable = `(NOT other.suspended AND NOT ` + storage.KeptApartFrom(find.Pass{}, "other.id") + `
	AND NOT EXISTS (SELECT 1 FROM blocks WHERE player_id = @viewer AND blocked_id = other.id)
	AND NOT EXISTS (SELECT 1 FROM blocks WHERE player_id = other.id AND blocked_id = @viewer))`

func contacts(r find.Source, viewerID, condition, order string, offset, limit int) ([]Contact, error) {
	return find.All[Contact](find.In(r).Raw(`SELECT * FROM (SELECT id, handle, name, kind, bot, id IN (`+followed+`) AS followed,
		`+connected+` AS connected, `+reachable+` AS reachable FROM players other WHERE `+condition+`) AS contacts
		ORDER BY `+order+` DESC, lower(handle) LIMIT @limit OFFSET @offset`,
		sql.Named("viewer", viewerID), sql.Named("limit", limit), sql.Named("offset", offset)))
}

// Followed lists those whom a player follows, first those who are online and whom they may play.
func Followed(r find.Source, playerID string, offset, limit int) ([]Contact, error) {
	return contacts(r, playerID, "id IN ("+followed+")", "(connected AND reachable)", offset, limit)
}

// Online lists those who are online and whom a player may play, of the followed and then of the followed clubs.
func Online(r find.Source, playerID string, offset, limit int) ([]Contact, error) {
	condition := "id IN (" + followed + " UNION " + clubmates + ") AND id <> @viewer AND " + connected + " AND " + reachable
	return contacts(r, playerID, condition, "followed", offset, limit)
}

// FollowedIDs lists the ids of those whom a player follows.
func FollowedIDs(r find.Source, playerID string) ([]string, error) {
	return find.All[string](find.In(r).Table("follows").Select("followed_id").Where("player_id = ?", playerID).Order("followed_id"))
}

// Clubs lists those that a player follows, by name.
func Clubs(r find.Source, playerID string) ([]storage.Club, error) {
	return find.All[storage.Club](find.In(r).Where("id IN (SELECT club_id FROM club_follows WHERE player_id = ?)", playerID).Order("search, id"))
}

// Erase removes what a player follows, and the player from what others do.
func Erase(tx *storage.Tx, playerID string) error {
	if err := pieces.ExecMany(find.In(tx), "DELETE FROM follows WHERE player_id = @id OR followed_id = @id", sql.Named("id", playerID)); err != nil {
		return err
	}
	return find.In(tx).Exec("DELETE FROM club_follows WHERE player_id = ?", playerID).Error
}

// ForgetClub takes a club from its followers.
func ForgetClub(tx *storage.Tx, clubID string) error {
	return find.In(tx).Exec("DELETE FROM club_follows WHERE club_id = ?", clubID).Error
}

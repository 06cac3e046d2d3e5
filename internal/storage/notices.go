package storage

import (
	"context"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/internal/storage/pieces"
)

// Notice is something a player is told, in their language: the translation
// "notice.CODE" with Args as its placeholders.
type Notice struct {
	ID        string
	PlayerID  string
	Code      string
	Args      map[string]string `gorm:"serializer:json"`
	Link      string
	CreatedAt instant.Wall
}

// NamedPlayer is the argument of a notice that holds the id of the player to show as Name.
const NamedPlayer = "PlayerID"

// NoticeNaming returns a notice about a player. It holds no name, which would outlive their account.
func NoticeNaming(playerID, code, link string) Notice {
	return Notice{Code: code, Args: map[string]string{NamedPlayer: playerID}, Link: link}
}

// Notices lists a player's latest notices, newest first.
func (r Reader) Notices(playerID string, limit int) ([]Notice, error) {
	return find.All[Notice](r.orm.Where("player_id = ?", playerID).Order("id DESC").Limit(limit))
}

// DeleteNotice removes one of a player's notices.
func (tx *Tx) DeleteNotice(playerID, id string) error {
	return tx.orm.Exec("DELETE FROM notices WHERE player_id = ? AND id = ?", playerID, id).Error
}

// DeleteNoticesAbout removes the players' notices that have a link and one of the codes.
func (tx *Tx) DeleteNoticesAbout(link string, codes []string, playerIDs ...string) error {
	return pieces.ExecIn(tx.orm, "DELETE FROM notices WHERE link = ? AND code IN ? AND player_id IN ?", playerIDs, link, codes)
}

// DropNoticesBefore forgets old notices.
func (db *DB) DropNoticesBefore(ctx context.Context, at instant.Wall) error {
	return db.purge(ctx, "notices", "created_at < ?", at)
}

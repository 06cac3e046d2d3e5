package storage

import (
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// ChatMessage is a line that one player of a match wrote to the other.
type ChatMessage struct {
	ID        string
	MatchID   string
	AuthorID  string
	Text      string
	CreatedAt instant.Wall
}

// ChatMute says that a player does not want to read a match's chat.
type ChatMute struct {
	MatchID  string `gorm:"primaryKey"`
	PlayerID string `gorm:"primaryKey"`
}

// Block says that a player wants nothing to do with another.
type Block struct {
	PlayerID  string `gorm:"primaryKey"`
	BlockedID string `gorm:"primaryKey"`
}

// Report is a complaint for the administrators.
type Report struct {
	ID         string
	ReporterID string
	SubjectID  string
	MatchID    string `gorm:"serializer:optional"`
	Text       string
	CreatedAt  instant.Wall
	ClosedBy   string `gorm:"serializer:optional"`
	ClosedAt   instant.Wall
	Resolution string
}

// ChatMessages lists a page of a match's chat, newest first; of one author if an id is given.
func (r Reader) ChatMessages(matchID, authorID string, w paging.Window) ([]ChatMessage, error) {
	return find.All[ChatMessage](find.NewestFirst(r.orm.Where(&ChatMessage{MatchID: matchID, AuthorID: authorID}), w))
}

// ChatMuted reports whether a player has muted a match's chat.
func (r Reader) ChatMuted(matchID, playerID string) (bool, error) {
	n, err := find.Count(r.orm.Model(&ChatMute{}).Where("match_id = ? AND player_id = ?", matchID, playerID))
	return n > 0, err
}

// EitherBlocks reports whether one of two players blocks the other.
func (r Reader) EitherBlocks(a, b string) (bool, error) {
	n, err := find.Count(r.orm.Model(&Block{}).Where("player_id IN (?, ?) AND blocked_id IN (?, ?)", a, b, a, b))
	return n > 0, err
}

// BlocksOf lists the blocks that a player has made or is under.
func (r Reader) BlocksOf(playerID string) ([]Block, error) {
	return find.All[Block](r.orm.Where("player_id = ? OR blocked_id = ?", playerID, playerID))
}

// BlockedBy lists those whom a player blocks.
func (r Reader) BlockedBy(playerID string) ([]*Player, error) {
	return find.All[*Player](r.orm.Where("id IN (SELECT blocked_id FROM blocks WHERE player_id = ?)", playerID).
		Order("lower(handle)"))
}

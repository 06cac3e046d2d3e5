package puzzledb

import (
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// UnminedGame is a game that waits. A miner holds it by putting off its time.
type UnminedGame struct {
	GameID string `gorm:"primaryKey"`
	DueAt  instant.Wall
}

// NextUnmined returns the game that has been due longest, or nil.
func NextUnmined(r find.Source, now instant.Wall) (*UnminedGame, error) {
	return find.Maybe[UnminedGame](find.In(r).Where("due_at <= ?", now).Order("due_at"))
}

// Hold puts a game off, and reports false if another miner got there first.
func Hold(tx *storage.Tx, game UnminedGame, until instant.Wall) (bool, error) {
	result := find.In(tx).Exec("UPDATE unmined_games SET due_at = ? WHERE game_id = ? AND due_at = ?", until, game.GameID, game.DueAt)
	return result.RowsAffected == 1, result.Error
}

// Release takes a held game out of the queue. It reports false if the game has since been withdrawn or queued again.
func Release(tx *storage.Tx, gameID string, heldUntil instant.Wall) (bool, error) {
	result := find.In(tx).Exec("DELETE FROM unmined_games WHERE game_id = ? AND due_at = ?", gameID, heldUntil)
	return result.RowsAffected == 1, result.Error
}

package fairplaydb

import (
	"database/sql"

	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// CheatMark is an administrator's finding that a player cheated in the games that ended from Since on.
type CheatMark struct {
	PlayerID         string `gorm:"primaryKey"`
	Since, CreatedAt instant.Wall
}

// RatingRefund is the points of one game, given back. Value is the rating afterwards.
type RatingRefund struct {
	PlayerID  string `gorm:"primaryKey"`
	GameID    string `gorm:"primaryKey"`
	Variant   string
	Points    int
	Value     float64
	CreatedAt instant.Wall
}

// Debt is what a player lost to a cheat in a variant, and has not been given back.
type Debt struct {
	PlayerID, Variant string
	Games, Points     int
}

// MarkOf returns the mark on a player, or nil.
func MarkOf(r find.Source, playerID string) (*CheatMark, error) {
	return find.Maybe[CheatMark](find.In(r).Where("player_id = ?", playerID))
}

// owed has a row for each game in which an account that is not marked itself lost points to a cheat.
func owed(r find.Source, mark *CheatMark) *gorm.DB {
	losses := func(cheat, victim string) string {
		return "SELECT " + victim + "_id AS player_id, id AS game_id, variant, -" + victim + "_rating_gain AS points FROM games WHERE " +
			cheat + "_id = @cheat AND rated AND status = 'finished' AND finished_at >= @since AND " + victim + "_rating_gain < 0"
	}
	both := find.In(r).Raw(losses("white", "black")+" UNION ALL "+losses("black", "white"),
		sql.Named("cheat", mark.PlayerID), sql.Named("since", mark.Since))
	return find.In(r).Table("(?) AS lost", both).
		Where("NOT EXISTS (SELECT 1 FROM rating_refunds given WHERE given.player_id = lost.player_id AND given.game_id = lost.game_id)").
		Where("NOT EXISTS (SELECT 1 FROM cheat_marks WHERE cheat_marks.player_id = lost.player_id)").
		Where("EXISTS (SELECT 1 FROM players WHERE id = lost.player_id AND kind = ?)", storage.Account)
}

// Debts lists what a cheat's victims are owed, the most first.
func Debts(r find.Source, mark *CheatMark) ([]Debt, error) {
	return find.All[Debt](owed(r, mark).Select("player_id, variant, count(*) AS games, CAST(SUM(points) AS BIGINT) AS points").
		Group("player_id, variant").Order("SUM(points) DESC, player_id, variant"))
}

// RefundsDue lists some of the refunds to make, without their Value, by variant and player.
func RefundsDue(r find.Source, mark *CheatMark, limit int) ([]RatingRefund, error) {
	return find.All[RatingRefund](owed(r, mark).Order("variant, player_id, game_id").Limit(limit))
}

// RefundsTo lists a page of a player's refunds, that of the newest game first.
func RefundsTo(r find.Source, playerID string, w paging.Window) ([]RatingRefund, error) {
	query := find.In(r).Where("player_id = ?", playerID)
	if w.After != "" {
		query = query.Where("game_id < ?", w.After)
	}
	return find.All[RatingRefund](query.Order("game_id DESC").Limit(w.Fetch()))
}

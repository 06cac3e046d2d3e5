// Package fairplaydb stores the measures of rated games, the marks on cheats and the points given back.
package fairplaydb

import (
	"database/sql"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/internal/storage/pieces"
	"github.com/damiera/damiera/tournament/match"
)

// UnmeasuredGame is a rated game that waits to be measured.
type UnmeasuredGame struct {
	GameID     string `gorm:"primaryKey"`
	TakenUntil instant.Wall
}

// Measure is how one player played one game.
type Measure struct {
	PlayerID     string `gorm:"primaryKey"`
	GameID       string `gorm:"primaryKey"`
	TournamentID string
	Variant      string
	Speed        match.Speed
	Rating, Band int
	Choices      int
	Loss         float64
	Timed        int
	Variation    float64
	FinishedAt   instant.Wall
}

// NextUnmeasured returns the newest game on which no server is working, or nil.
func NextUnmeasured(r find.Source, now instant.Wall) (*UnmeasuredGame, error) {
	return find.Maybe[UnmeasuredGame](find.In(r).Where("taken_until <= ?", now).Order("game_id DESC"))
}

// Take keeps other servers from a game for a while, and is false if one has just taken it.
func Take(tx *storage.Tx, gameID string, until instant.Wall) (bool, error) {
	taken := find.In(tx).Exec("UPDATE unmeasured_games SET taken_until = ? WHERE game_id = ? AND taken_until <= ?", until, gameID, tx.Now.Wall)
	return taken.RowsAffected > 0, taken.Error
}

// CountWaiting counts the unmeasured games among those that have a value in a column of games.
func CountWaiting(r find.Source, column, value string) (int, error) {
	return find.Count(find.In(r).Table("games").Where(column+" = ? AND "+column+" <> ''", value).
		Where("EXISTS (SELECT 1 FROM unmeasured_games WHERE game_id = games.id)"))
}

// OfPlayer lists a page of a player's measures, newest first.
func OfPlayer(r find.Source, playerID string, w paging.Window) ([]Measure, error) {
	query := find.In(r).Where("player_id = ?", playerID)
	if w.After != "" {
		query = query.Where("game_id < ?", w.After)
	}
	return find.All[Measure](query.Order("game_id DESC").Limit(w.Fetch()))
}

// OfTournament lists the measures of a tournament's games, newest first.
func OfTournament(r find.Source, tournamentID string) ([]Measure, error) {
	return find.All[Measure](find.In(r).Where("tournament_id = ? AND tournament_id <> ''", tournamentID).Order("game_id DESC"))
}

// OfGame lists the measures of a game's players.
func OfGame(r find.Source, game *storage.Game) ([]Measure, error) {
	return find.All[Measure](find.In(r).Where("player_id IN (?, ?) AND game_id = ?", game.WhiteID, game.BlackID, game.ID))
}

// OfBand lists the latest measures in a band of ratings, but for those of bots and marked cheats.
func OfBand(r find.Source, variant string, speed match.Speed, band, limit int) ([]Measure, error) {
	return find.All[Measure](find.In(r).Where("variant = ? AND speed = ? AND band = ?", variant, speed, band).
		Where("NOT (SELECT bot FROM players WHERE id = measures.player_id)").
		Where("NOT EXISTS (SELECT 1 FROM cheat_marks WHERE cheat_marks.player_id = measures.player_id)").
		Order("game_id DESC").Limit(limit))
}

// EraseMeasures removes those of a player.
func EraseMeasures(tx *storage.Tx, playerID string) error {
	return pieces.ExecMany(find.In(tx), "DELETE FROM measures WHERE player_id = @id", sql.Named("id", playerID))
}

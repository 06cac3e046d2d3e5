package puzzledb

import (
	"database/sql"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/internal/storage/pieces"
	"github.com/damiera/damiera/tournament/rating"
)

// The outcomes of a first attempt.
const (
	Open   = "open"
	Solved = "solved"
	Failed = "failed"
)

// PuzzleAttempt is what one solver has done with one puzzle.
type PuzzleAttempt struct {
	PlayerID string `gorm:"primaryKey"`
	PuzzleID string `gorm:"primaryKey"`
	Variant  string
	// Outcome, Rated and Gain are of the first attempt, and never change once it is over.
	Outcome string
	Rated   bool
	Gain    int
	// State, Ply and Miss are of the latest.
	State     string
	Ply       int
	Miss      string
	CreatedAt instant.Wall
}

// PuzzleSolver is a player's rating at the puzzles of one variant.
type PuzzleSolver struct {
	PlayerID string `gorm:"primaryKey"`
	Variant  string `gorm:"primaryKey"`
	rating.Rating
	Solved, Failed int
	PlayedAt       instant.Wall
}

// Attempt returns a player's attempt, or nil.
func Attempt(r find.Source, playerID, puzzleID string) (*PuzzleAttempt, error) {
	return find.Maybe[PuzzleAttempt](find.In(r).Where("player_id = ? AND puzzle_id = ?", playerID, puzzleID))
}

// AttemptsBy lists a page of a player's attempts, in the order of the puzzles' ids.
func AttemptsBy(r find.Source, playerID string, w paging.Window) ([]PuzzleAttempt, error) {
	return find.All[PuzzleAttempt](find.In(r).Where("player_id = ? AND puzzle_id > ?", playerID, w.After).Order("puzzle_id").Limit(w.Fetch()))
}

// Spent lists the puzzles of a variant at which a player's first attempt is over.
func Spent(r find.Source, playerID, variant string) ([]string, error) {
	return find.All[string](find.In(r).Table("puzzle_attempts").Select("puzzle_id").
		Where("player_id = ? AND variant = ? AND outcome <> ?", playerID, variant, Open))
}

// Solver returns a player's rating, which is a newcomer's if they have none.
func Solver(r find.Source, playerID, variant string) (*PuzzleSolver, error) {
	solver, err := find.Maybe[PuzzleSolver](find.In(r).Where("player_id = ? AND variant = ?", playerID, variant))
	if solver == nil {
		solver = &PuzzleSolver{PlayerID: playerID, Variant: variant, Rating: rating.Initial()}
	}
	return solver, err
}

// Solvers lists the ratings that a player has.
func Solvers(r find.Source, playerID string) ([]*PuzzleSolver, error) {
	return find.All[*PuzzleSolver](find.In(r).Where("player_id = ?", playerID).Order("variant"))
}

// Reassign gives one player's attempts to another, who keeps their own and their rating.
func Reassign(tx *storage.Tx, fromID, intoID string) error {
	err := find.In(tx).Exec(`UPDATE puzzle_attempts SET player_id = ? WHERE player_id = ?
		AND puzzle_id NOT IN (SELECT puzzle_id FROM puzzle_attempts WHERE player_id = ?)`, intoID, fromID, intoID).Error
	if err != nil {
		return err
	}
	return DeleteOfPlayer(tx, fromID)
}

// DeleteOfPlayer removes a player's attempts and ratings.
func DeleteOfPlayer(tx *storage.Tx, playerID string) error {
	if err := pieces.ExecMany(find.In(tx), "DELETE FROM puzzle_attempts WHERE player_id = @id", sql.Named("id", playerID)); err != nil {
		return err
	}
	return find.In(tx).Exec("DELETE FROM puzzle_solvers WHERE player_id = ?", playerID).Error
}

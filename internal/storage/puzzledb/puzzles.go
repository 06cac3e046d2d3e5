// Package puzzledb stores puzzles, the attempts at them, and the games that wait to be mined.
package puzzledb

import (
	"cmp"
	"database/sql"
	"slices"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/internal/storage/pieces"
	"github.com/damiera/damiera/tournament/rating"
)

// Puzzle is one that was mined from a game of the site, or only the rating of a shipped one.
type Puzzle struct {
	ID      string
	Variant string
	rating.Rating
	Attempts int

	GameID, TournamentID string
	FEN                  string `gorm:"column:fen"`
	Solution, Themes     string
}

// Rated is what choosing a puzzle needs to know of it.
type Rated struct {
	ID    string
	Value float64
}

// Find returns a puzzle's row, or nil if it has none or its game is not public.
func Find(r find.Source, id string) (*Puzzle, error) {
	return find.Maybe[Puzzle](find.In(r).Where("id = ?", id).Where(storage.PubliclyHeld("puzzles")))
}

// ShippedRatings lists the shipped puzzles of a variant that have been rated.
func ShippedRatings(r find.Source, variant string) ([]Rated, error) {
	return find.All[Rated](find.In(r).Table("puzzles").Select("id, value").Where("game_id = '' AND variant = ?", variant))
}

// Wanted describes the puzzles that suit a solver.
type Wanted struct {
	PlayerID, Variant, Theme string
	Rating                   float64
}

// MinedNear lists the mined puzzles that are still new to a solver: the n nearest above a rating, and the n below.
func MinedNear(r find.Source, w Wanted, n int) ([]Rated, error) {
	nearest := func(side, order string) ([]Rated, error) {
		query := find.In(r).Table("puzzles").Select("id, value").
			Where("game_id <> '' AND variant = ? AND "+side, w.Variant, w.Rating).Where(storage.PubliclyHeld("puzzles")).
			Where("NOT EXISTS (SELECT 1 FROM puzzle_attempts WHERE player_id = ? AND puzzle_id = puzzles.id AND outcome <> ?)", w.PlayerID, Open)
		if w.Theme != "" {
			query = query.Where("themes LIKE ?", "% "+w.Theme+" %")
		}
		return find.All[Rated](query.Order(order).Limit(n))
	}
	above, err := nearest("value >= ?", "value, id")
	if err != nil {
		return nil, err
	}
	below, err := nearest("value < ?", "value DESC, id")
	return slices.Concat(above, below), err
}

// ReplaceOfGame makes some puzzles those of a game. One that is stored already stays as it is.
func ReplaceOfGame(tx *storage.Tx, gameID string, puzzles []*Puzzle) error {
	kept := []string{""} // An empty list would match nothing.
	for _, p := range puzzles {
		kept = append(kept, p.ID)
		if err := tx.SetPresent(p, true); err != nil {
			return err
		}
	}
	return find.In(tx).Exec("DELETE FROM puzzles WHERE game_id = ? AND id NOT IN ?", gameID, kept).Error
}

// DeleteOfTournament removes the puzzles of a tournament's games, and takes those games out of the queue.
func DeleteOfTournament(tx *storage.Tx, tournamentID string) error {
	queued, err := find.All[string](find.In(tx).Table("unmined_games").Select("game_id").
		Where("game_id IN (SELECT id FROM games WHERE tournament_id <> '' AND tournament_id = ?)", tournamentID))
	if err = cmp.Or(err, pieces.ExecIn(find.In(tx), "DELETE FROM unmined_games WHERE game_id IN ?", queued)); err != nil {
		return err
	}
	return pieces.ExecMany(find.In(tx), "DELETE FROM puzzles WHERE tournament_id = @id", sql.Named("id", tournamentID))
}

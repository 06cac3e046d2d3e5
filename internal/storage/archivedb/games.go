// Package archivedb is the SQL of the archive: its games, index, collections and imports.
package archivedb

import (
	"slices"

	"gorm.io/gorm"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/internal/storage/pieces"
)

// ArchiveState says how far the archive has got.
type ArchiveState struct {
	ID int
	// Stored is the number that the next game gets. Those below Indexed are in the index.
	Stored, Indexed int
	// Merged counts the volumes of the index that have been merged, and Recounts the changes to UncountedGames.
	Merged, Recounts int
}

// TableName is for GORM.
func (ArchiveState) TableName() string { return "archive_state" }

// ArchiveGame is a game that can be searched for: imported, or played here.
type ArchiveGame struct {
	Number           int `gorm:"primaryKey;autoIncrement:false"`
	ID               string
	CollectionID     string
	Fingerprint      string
	Origin           string
	Removed          bool
	Variant          string
	White, Black     string
	WhiteID, BlackID string
	Event, Date      string
	Result           string
	Opening, Plies   int
	PDN              string `gorm:"column:pdn"`
}

// ReadArchiveState reads the archive's counters.
func ReadArchiveState(r find.Source) (*ArchiveState, error) {
	return find.Maybe[ArchiveState](find.In(r))
}

// LockArchive comes first in every change to the archive, so that they take turns.
func LockArchive(tx *storage.Tx) (*ArchiveState, error) {
	return find.Maybe[ArchiveState](find.Locking(tx))
}

// AddArchiveGames numbers and stores games.
func AddArchiveGames(tx *storage.Tx, state *ArchiveState, games []*ArchiveGame) error {
	if len(games) == 0 {
		return nil
	}
	for _, game := range games {
		game.Number = state.Stored
		state.Stored++
	}
	if err := tx.Insert(games); err != nil {
		return err
	}
	return tx.Update(state)
}

// FindArchiveGame finds a game that has not been removed.
func FindArchiveGame(r find.Source, id string) (*ArchiveGame, error) {
	return find.One[ArchiveGame](find.In(r).Where("id = ? AND NOT removed", id), "game")
}

// ArchiveGames finds games by number, in no order, leaving out the removed.
func ArchiveGames(r find.Source, numbers []int, withPDN bool) ([]*ArchiveGame, error) {
	return find.All[*ArchiveGame](standingGames(r, withPDN).Where("number IN ?", numbers))
}

// GamesOfCollection lists up to limit games of a collection, numbered from first on.
func GamesOfCollection(r find.Source, collectionID string, first, limit int, withPDN bool) ([]*ArchiveGame, error) {
	return find.All[*ArchiveGame](standingGames(r, withPDN).Where("collection_id = ? AND number >= ?", collectionID, first).
		Order("number").Limit(limit))
}

// standingGames starts a query of the games that have not been removed.
func standingGames(r find.Source, withPDN bool) *gorm.DB {
	if withPDN {
		return find.In(r).Where("NOT removed")
	}
	return find.In(r).Where("NOT removed").Omit("pdn")
}

// ArchiveGamesFrom lists the games numbered from first to before end, the removed included.
func ArchiveGamesFrom(r find.Source, first, end int) ([]*ArchiveGame, error) {
	return find.All[*ArchiveGame](find.In(r).Where("number >= ? AND number < ?", first, end).Order("number"))
}

// ArchiveGamesByID finds games, in no order, leaving out the removed.
func ArchiveGamesByID(r find.Source, ids []string) ([]*ArchiveGame, error) {
	return standingIn(find.In(r), "id", ids)
}

// ArchivedCopies finds the number, id and collection of the games that have these fingerprints.
func ArchivedCopies(r find.Source, fingerprints []string) ([]*ArchiveGame, error) {
	return standingIn(find.In(r).Select("number, id, collection_id, fingerprint, removed"), "fingerprint", fingerprints)
}

// FingerprintsByOrigin returns the fingerprints of the games that have these origins.
func FingerprintsByOrigin(r find.Source, origins []string) (map[string]string, error) {
	found, err := standingIn(find.In(r).Select("origin, fingerprint, removed").Where("origin <> ''"), "origin", origins)
	fingerprints := map[string]string{}
	for _, game := range found {
		fingerprints[game.Origin] = game.Fingerprint
	}
	return fingerprints, err
}

// standingIn drops removed games only after the query, which then has one index to choose.
func standingIn(query *gorm.DB, column string, values []string) ([]*ArchiveGame, error) {
	found, err := find.AllIn[*ArchiveGame](query, column, values)
	return slices.DeleteFunc(found, func(game *ArchiveGame) bool { return game.Removed }), err
}

// RemovedArchiveGames lists up to limit removed games, numbered from first to before end.
func RemovedArchiveGames(r find.Source, first, end, limit int) ([]*ArchiveGame, error) {
	return find.All[*ArchiveGame](find.In(r).Where("removed AND number >= ? AND number < ?", first, end).Order("number").Limit(limit))
}

// PurgeArchiveGames deletes removed games that the index has forgotten.
func PurgeArchiveGames(tx *storage.Tx, numbers []int) error {
	return find.In(tx).Exec("DELETE FROM archive_games WHERE number IN ?", numbers).Error
}

// RemoveArchiveGames hides games, and leaves them to be purged.
func RemoveArchiveGames(tx *storage.Tx, numbers []int) error {
	return pieces.ExecIn(find.In(tx), "UPDATE archive_games SET removed = TRUE WHERE number IN ?", numbers)
}

// QueuedGame is a game that waits to join the archive.
type QueuedGame struct {
	ID, GameID string
}

// TableName is for GORM.
func (QueuedGame) TableName() string { return "archive_queue" }

// ArchiveQueue lists the entries that have waited longest.
func ArchiveQueue(r find.Source, limit int) ([]QueuedGame, error) {
	return find.All[QueuedGame](find.In(r).Order("id").Limit(limit))
}

// FinishedGamesOf lists the ids of a tournament's finished games in which a move was made.
func FinishedGamesOf(r find.Source, tournamentID string) ([]string, error) {
	return find.All[string](find.In(r).Table("games").Select("id").
		Where("tournament_id = ? AND tournament_id <> '' AND status = ? AND ply > 0", tournamentID, storage.Finished).Order("id"))
}

// Dequeue removes entries of the queue, and is false if some were gone already.
func Dequeue(tx *storage.Tx, entries []QueuedGame) (bool, error) {
	result := find.In(tx).Delete(entries)
	return int(result.RowsAffected) == len(entries), result.Error
}

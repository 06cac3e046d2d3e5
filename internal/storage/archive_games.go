package storage

import (
	"slices"

	"gorm.io/gorm"
)

// ArchiveState says how far the archive has got.
type ArchiveState struct {
	ID int
	// Stored is the number that the next game gets. Those below Indexed are in the index.
	Stored, Indexed int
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

// ArchiveState reads the archive's counters.
func (r Reader) ArchiveState() (*ArchiveState, error) {
	return maybe[ArchiveState](r.orm)
}

// LockArchive comes first in every change to the archive, so that they take turns.
func (tx *Tx) LockArchive() (*ArchiveState, error) { return maybe[ArchiveState](tx.locking()) }

// AddArchiveGames numbers and stores games.
func (tx *Tx) AddArchiveGames(state *ArchiveState, games []*ArchiveGame) error {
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

// ArchiveGame finds a game that has not been removed.
func (r Reader) ArchiveGame(id string) (*ArchiveGame, error) {
	return one[ArchiveGame](r.orm.Where("id = ? AND NOT removed", id), "game")
}

// ArchiveGames finds games by number, in no order, leaving out the removed.
func (r Reader) ArchiveGames(numbers []int, withPDN bool) ([]*ArchiveGame, error) {
	return all[*ArchiveGame](r.standingGames(withPDN).Where("number IN ?", numbers))
}

// GamesOfCollection lists up to limit games of a collection, numbered from first on.
func (r Reader) GamesOfCollection(collectionID string, first, limit int, withPDN bool) ([]*ArchiveGame, error) {
	return all[*ArchiveGame](r.standingGames(withPDN).Where("collection_id = ? AND number >= ?", collectionID, first).
		Order("number").Limit(limit))
}

// standingGames starts a query of the games that have not been removed.
func (r Reader) standingGames(withPDN bool) *gorm.DB {
	if withPDN {
		return r.orm.Where("NOT removed")
	}
	return r.orm.Where("NOT removed").Omit("pdn")
}

// ArchiveGamesFrom lists the games numbered from first to before end, the removed included.
func (r Reader) ArchiveGamesFrom(first, end int) ([]*ArchiveGame, error) {
	return all[*ArchiveGame](r.orm.Where("number >= ? AND number < ?", first, end).Order("number"))
}

// ArchiveGamesByID finds games, in no order, leaving out the removed.
func (r Reader) ArchiveGamesByID(ids []string) ([]*ArchiveGame, error) {
	return standingIn(r.orm, "id", ids)
}

// ArchiveGamesOfTournament finds the number and fingerprint of a tournament's games.
func (r Reader) ArchiveGamesOfTournament(tournamentID string) ([]*ArchiveGame, error) {
	return all[*ArchiveGame](r.orm.Select("number, fingerprint").
		Where("NOT removed AND id IN (SELECT id FROM games WHERE tournament_id = ? AND tournament_id <> '')", tournamentID))
}

// ArchivedCopies finds the number, id and collection of the games that have these fingerprints.
func (r Reader) ArchivedCopies(fingerprints []string) ([]*ArchiveGame, error) {
	return standingIn(r.orm.Select("number, id, collection_id, fingerprint, removed"), "fingerprint", fingerprints)
}

// FingerprintsByOrigin returns the fingerprints of the games that have these origins.
func (r Reader) FingerprintsByOrigin(origins []string) (map[string]string, error) {
	found, err := standingIn(r.orm.Select("origin, fingerprint, removed").Where("origin <> ''"), "origin", origins)
	fingerprints := map[string]string{}
	for _, game := range found {
		fingerprints[game.Origin] = game.Fingerprint
	}
	return fingerprints, err
}

// standingIn drops removed games only after the query, which then has one index to choose.
func standingIn(query *gorm.DB, column string, values []string) ([]*ArchiveGame, error) {
	found, err := allIn[*ArchiveGame](query, column, values)
	return slices.DeleteFunc(found, func(game *ArchiveGame) bool { return game.Removed }), err
}

// RemovedArchiveGames lists up to limit removed games, numbered from first to before end.
func (r Reader) RemovedArchiveGames(first, end, limit int) ([]*ArchiveGame, error) {
	return all[*ArchiveGame](r.orm.Where("removed AND number >= ? AND number < ?", first, end).Order("number").Limit(limit))
}

// PurgeArchiveGames deletes removed games that the index has forgotten.
func (tx *Tx) PurgeArchiveGames(numbers []int) error {
	return tx.orm.Exec("DELETE FROM archive_games WHERE number IN ?", numbers).Error
}

// RemoveArchiveGames hides games, and leaves them to be purged.
func (tx *Tx) RemoveArchiveGames(numbers []int) error {
	if len(numbers) == 0 {
		return nil
	}
	return tx.orm.Exec("UPDATE archive_games SET removed = TRUE WHERE number IN ?", numbers).Error
}

// QueuedGame is a game that waits to join the archive.
type QueuedGame struct {
	ID, GameID string
}

// TableName is for GORM.
func (QueuedGame) TableName() string { return "archive_queue" }

// ArchiveQueue lists the entries that have waited longest.
func (r Reader) ArchiveQueue(limit int) ([]QueuedGame, error) {
	return all[QueuedGame](r.orm.Order("id").Limit(limit))
}

// QueueTournament queues a tournament's finished games, under ids that start with prefix.
func (tx *Tx) QueueTournament(prefix, tournamentID string) error {
	return tx.orm.Exec(`INSERT INTO archive_queue (id, game_id) SELECT CAST(? AS TEXT) || id, id FROM games
		WHERE tournament_id = ? AND tournament_id <> '' AND status = ? AND ply > 0`, prefix, tournamentID, Finished).Error
}

// Dequeue removes entries of the queue, and is false if some were gone already.
func (tx *Tx) Dequeue(entries []QueuedGame) (bool, error) {
	result := tx.orm.Delete(entries)
	return int(result.RowsAffected) == len(entries), result.Error
}

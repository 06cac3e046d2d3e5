package storage

import "gorm.io/gorm"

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

// ArchivedCopies returns the ids of the games that have these fingerprints, by fingerprint.
func (r Reader) ArchivedCopies(fingerprints []string) (map[string]string, error) {
	found, err := allIn[*ArchiveGame](r.orm.Select("id, fingerprint, removed"), "fingerprint", fingerprints)
	copies := map[string]string{}
	for _, game := range found {
		if !game.Removed {
			copies[game.Fingerprint] = game.ID
		}
	}
	return copies, err
}

// RemoveGamesOfCollection hides up to limit games of a collection, and counts them.
func (tx *Tx) RemoveGamesOfCollection(collectionID string, limit int) (int, error) {
	result := tx.orm.Exec(`UPDATE archive_games SET removed = TRUE WHERE number IN
		(SELECT number FROM archive_games WHERE collection_id = ? AND NOT removed LIMIT ?)`, collectionID, limit)
	return int(result.RowsAffected), result.Error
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
func (tx *Tx) RemoveArchiveGames(gameIDs []string) error {
	return tx.orm.Exec("UPDATE archive_games SET removed = TRUE WHERE id IN ?", gameIDs).Error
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

// Dequeue removes entries of the queue, and is false if some were gone already.
func (tx *Tx) Dequeue(entries []QueuedGame) (bool, error) {
	result := tx.orm.Delete(entries)
	return int(result.RowsAffected) == len(entries), result.Error
}

package archive

import (
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

// queueNamed has the games of some participants indexed again, under their present names.
func (s *Service) queueNamed(tx *storage.Tx, playerIDs []string) error {
	gameIDs, err := tx.GamesOfPeople(playerIDs)
	if err != nil || len(gameIDs) == 0 {
		return err
	}
	var queue []archivedb.QueuedGame
	for _, id := range distinct(gameIDs) {
		queue = append(queue, archivedb.QueuedGame{ID: ids.New(), GameID: id})
	}
	tx.AfterCommit(s.nudge)
	return tx.Insert(queue)
}

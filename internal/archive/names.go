package archive

import (
	"context"

	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

const queuedPerWrite = 500

// queueRenamed has a tournament's games indexed again, under its present name.
func (s *Service) queueRenamed(ctx context.Context, tournamentID string) error {
	defer s.nudge()
	gameIDs, err := archivedb.FinishedGamesOf(s.db.Read(ctx), tournamentID)
	if err != nil {
		return err
	}
	return inPieces(ctx, s, gameIDs, queuedPerWrite, func(tx *storage.Tx, _ *archivedb.ArchiveState, some []string) error {
		return queueAgain(tx, some)
	})
}

// queueNamed has the games of some participants indexed again, under their present names.
func (s *Service) queueNamed(tx *storage.Tx, playerIDs []string) error {
	gameIDs, err := tx.Unaffected().GamesOfPeople(playerIDs)
	if err != nil || len(gameIDs) == 0 {
		return err
	}
	tx.AfterCommit(s.nudge)
	return queueAgain(tx, distinct(gameIDs))
}

func queueAgain(tx *storage.Tx, gameIDs []string) error {
	queue := make([]archivedb.QueuedGame, len(gameIDs))
	for i, id := range gameIDs {
		queue[i] = archivedb.QueuedGame{ID: ids.New(), GameID: id}
	}
	return tx.Insert(queue)
}

package archive

import (
	"context"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

const removalsPerWrite = 250

// withdrawHidden takes a tournament's games out of every search at once, however many they are. They are removed later.
func (s *Service) withdrawHidden(tx *storage.Tx, tournamentID string) error {
	state, err := archivedb.LockArchive(tx)
	if err != nil {
		return err
	}
	if err := tx.Upsert([]archivedb.Withdrawal{{TournamentID: tournamentID, Below: state.Stored}}); err != nil {
		return err
	}
	tx.AfterCommit(s.nudge)
	state.Recounts++
	return tx.Update(state)
}

// finishWithdrawals removes the games of hidden tournaments.
func (s *Service) finishWithdrawals(ctx context.Context) error {
	withdrawals, err := archivedb.Withdrawals(s.db.Read(ctx))
	if err != nil {
		return err
	}
	for _, withdrawal := range withdrawals {
		rows, err := archivedb.WithdrawnGames(s.db.Read(ctx), withdrawal)
		if err != nil {
			return err
		}
		if err := inPieces(ctx, s, rows, removalsPerWrite, removeGames); err != nil {
			return err
		}
		err = s.change(ctx, func(tx *storage.Tx, _ *archivedb.ArchiveState) error { return archivedb.EndWithdrawal(tx, withdrawal) })
		if err != nil {
			return err
		}
	}
	return nil
}

// removeDeleted cannot wait, since only the rows that are about to go say which games were the tournament's.
func removeDeleted(tx *storage.Tx, tournamentID string) error {
	state, err := archivedb.LockArchive(tx)
	if err != nil {
		return err
	}
	rows, err := archivedb.WithdrawnGames(tx, archivedb.Withdrawal{TournamentID: tournamentID, Below: state.Stored})
	if err != nil || len(rows) == 0 {
		return err
	}
	return removeGames(tx, state, rows)
}

func removeGames(tx *storage.Tx, state *archivedb.ArchiveState, rows []*archivedb.ArchiveGame) error {
	return replaceGames(tx, state, rows, nil)
}

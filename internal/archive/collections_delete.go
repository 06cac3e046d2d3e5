package archive

import (
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

const removalsPerRead = 20 * removalsPerWrite

// DeleteCollection deletes a collection with its copies of games and its reports, and stops its imports.
func (s *Service) DeleteCollection(ctx context.Context, actor auth.Actor, id string) error {
	err := s.manage(ctx, actor, id, func(tx *storage.Tx, collection *archivedb.Collection) error {
		collection.Deleted = true
		return tx.Update(collection)
	})
	if err != nil {
		return err
	}
	defer s.nudge()
	for more := true; more && err == nil; {
		more, err = s.removeSome(ctx, id)
	}
	// The deletion stands either way: the background work finishes it.
	s.core.Report("delete a collection", err)
	return nil
}

// ForgetPlayer deletes the collections of an account that is being deleted.
func (s *Service) ForgetPlayer(ctx context.Context, playerID string) error {
	defer s.nudge()
	err := s.change(ctx, func(tx *storage.Tx, _ *archivedb.ArchiveState) error {
		return archivedb.DeleteCollectionsOf(tx, playerID)
	})
	for more := true; more && err == nil; {
		more, err = s.finishDeletion(ctx)
	}
	return err
}

// finishDeletion carries on an unfinished deletion, and reports whether there was one.
func (s *Service) finishDeletion(ctx context.Context) (bool, error) {
	collection, err := archivedb.DeletedCollection(s.db.Read(ctx))
	if err != nil || collection == nil {
		return false, err
	}
	_, err = s.removeSome(ctx, collection.ID)
	return true, err
}

// removeSome removes games of a deleted collection, and after the last its reports and the collection itself.
func (s *Service) removeSome(ctx context.Context, id string) (more bool, err error) {
	rows, err := archivedb.GamesOfCollection(s.db.Read(ctx), id, 0, removalsPerRead, false)
	if err != nil {
		return false, err
	} else if len(rows) > 0 {
		return true, inPieces(ctx, s, rows, removalsPerWrite, removeGames)
	}
	err = s.change(ctx, func(tx *storage.Tx, _ *archivedb.ArchiveState) (err error) {
		if more, err = archivedb.DeleteAnImportInto(tx, id); more || err != nil {
			return err
		}
		return tx.Delete(&archivedb.Collection{ID: id})
	})
	return more, err
}

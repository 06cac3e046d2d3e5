package archive

import (
	"context"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

const removalsPerWrite = 500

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

// removeSome removes games of a deleted collection, and after the last the collection itself.
func (s *Service) removeSome(ctx context.Context, id string) (more bool, err error) {
	err = s.change(ctx, func(tx *storage.Tx, state *archivedb.ArchiveState) error {
		rows, err := archivedb.GamesOfCollection(tx, id, 0, removalsPerWrite, false)
		if err != nil {
			return err
		}
		more = len(rows) == removalsPerWrite
		if err := replaceGames(tx, state, rows, nil); err != nil || more {
			return err
		}
		return tx.Delete(&archivedb.Collection{ID: id})
	})
	return more, err
}

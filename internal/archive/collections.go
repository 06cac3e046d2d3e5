package archive

import (
	"context"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

const (
	maxNameCharacters = 80
	maxCollectionsOf  = 100
)

// A Collection is a named set of imported games. Anyone may read it.
type Collection struct {
	CollectionName
	Owner     *players.Card `json:"owner" doc:"Null if it was made from the command line."`
	Games     int           `json:"games"`
	CreatedAt time.Time     `json:"created_at"`
}

// ManagedBy reports whether the actor may rename or delete the collection.
func (c Collection) ManagedBy(actor auth.Actor) bool {
	return actor.RequireAdmin() == nil || c.Owner != nil && c.Owner.ID == actor.PlayerID
}

// Collections lists a page of the collections, newest first.
func (s *Service) Collections(ctx context.Context, page paging.Request) (paging.List[Collection], error) {
	r := s.db.Read(ctx)
	return paging.ByKey(page, func(c Collection) string { return c.ID }, func(w paging.Window) ([]Collection, error) {
		stored, err := archivedb.Collections(r, w)
		if err != nil {
			return nil, err
		}
		return collectionViews(r, stored...)
	})
}

// OwnCollections lists the actor's collections by name.
func (s *Service) OwnCollections(ctx context.Context, actor auth.Actor) ([]Collection, error) {
	if err := actor.Require(auth.ScopeRead); err != nil {
		return nil, err
	}
	r := s.db.Read(ctx)
	stored, err := archivedb.CollectionsOf(r, actor.PlayerID)
	if err != nil {
		return nil, err
	}
	return collectionViews(r, stored...)
}

// Collection finds a collection.
func (s *Service) Collection(ctx context.Context, id string) (*Collection, error) {
	r := s.db.Read(ctx)
	stored, err := archivedb.FindCollection(r, id)
	if err != nil {
		return nil, err
	}
	views, err := collectionViews(r, stored)
	if err != nil {
		return nil, err
	}
	return &views[0], nil
}

func collectionViews(r storage.Reader, stored ...*archivedb.Collection) ([]Collection, error) {
	var ownerIDs []string
	for _, c := range stored {
		ownerIDs = append(ownerIDs, c.OwnerID)
	}
	cards, err := players.Cards(r, ownerIDs...)
	views := make([]Collection, len(stored))
	for i, c := range stored {
		views[i] = Collection{CollectionName: CollectionName{c.ID, c.Name}, Games: c.Games, CreatedAt: c.CreatedAt.Time()}
		if card, known := cards[c.OwnerID]; known {
			views[i].Owner = &card
		}
	}
	return views, err
}

// collectionFor returns the owner's collection of that name, made now if need be.
func (s *Service) collectionFor(tx *storage.Tx, ownerID, name string) (*archivedb.Collection, error) {
	collection, err := archivedb.CollectionNamed(tx, ownerID, words.Fold(name))
	if err != nil || collection != nil {
		return collection, err
	}
	if ownerID != "" {
		owned, err := archivedb.CollectionsOf(tx, ownerID)
		if err != nil {
			return nil, err
		}
		if err := s.core.Limits.Quota("collections", len(owned), maxCollectionsOf); err != nil {
			return nil, err
		}
	}
	collection = &archivedb.Collection{ID: ids.New(), OwnerID: ownerID, Name: name, Folded: words.Fold(name), CreatedAt: tx.Now.Wall}
	return collection, tx.Insert(collection)
}

// RenameCollection is for its owner or an administrator.
func (s *Service) RenameCollection(ctx context.Context, actor auth.Actor, id, name string) (*Collection, error) {
	name = strings.TrimSpace(name)
	err := s.manage(ctx, actor, id, func(tx *storage.Tx, collection *archivedb.Collection) error {
		if err := fault.CheckLine("name", name, 1, maxNameCharacters); err != nil {
			return err
		}
		collection.Name, collection.Folded = name, words.Fold(name)
		return tx.Update(collection)
	})
	if storage.IsDuplicate(err) {
		return nil, fault.Invalid("name", "collection_exists")
	} else if err != nil {
		return nil, err
	}
	return s.Collection(ctx, id)
}

func (s *Service) manage(
	ctx context.Context, actor auth.Actor, id string, change func(*storage.Tx, *archivedb.Collection) error,
) error {
	if err := actor.Require(auth.ScopeOrganise); err != nil {
		return err
	}
	return s.change(ctx, func(tx *storage.Tx, _ *archivedb.ArchiveState) error {
		collection, err := archivedb.FindCollection(tx, id)
		if err != nil {
			return err
		}
		if collection.OwnerID != actor.PlayerID && actor.RequireAdmin() != nil {
			return fault.Forbidden("not_your_collection")
		}
		return change(tx, collection)
	})
}

package archivedb

import (
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// Collection is a named set of imported games.
type Collection struct {
	ID           string
	OwnerID      string
	Name, Folded string
	Games        int
	Deleted      bool
	CreatedAt    instant.Wall
}

// FindCollection finds a collection that has not been deleted.
func FindCollection(r find.Source, id string) (*Collection, error) {
	return find.One[Collection](find.In(r).Where("id = ? AND NOT deleted", id), "collection")
}

// CollectionNamed returns an owner's collection of that name, or nil.
func CollectionNamed(r find.Source, ownerID, folded string) (*Collection, error) {
	return find.Maybe[Collection](find.In(r).Where("owner_id = ? AND folded = ? AND NOT deleted", ownerID, folded))
}

// CollectionsByID finds collections, in no order.
func CollectionsByID(r find.Source, ids []string) ([]*Collection, error) {
	return find.AllIn[*Collection](find.In(r), "id", ids)
}

// Collections lists a page of the collections, newest first.
func Collections(r find.Source, w paging.Window) ([]*Collection, error) {
	return find.All[*Collection](find.NewestFirst(find.In(r).Where("NOT deleted"), w))
}

// CollectionsOf lists an owner's collections by name.
func CollectionsOf(r find.Source, ownerID string) ([]*Collection, error) {
	return find.All[*Collection](find.In(r).Where("owner_id = ? AND NOT deleted", ownerID).Order("folded"))
}

// DeletedCollection returns a collection whose deletion is unfinished, or nil.
func DeletedCollection(r find.Source) (*Collection, error) {
	return find.Maybe[Collection](find.In(r).Where("deleted"))
}

// DeleteCollectionsOf marks a player's collections as deleted.
func DeleteCollectionsOf(tx *storage.Tx, playerID string) error {
	return find.In(tx).Exec("UPDATE collections SET deleted = TRUE WHERE owner_id = ? AND owner_id <> '' AND NOT deleted", playerID).Error
}

// CollectionsOwnedBy lists a page of a player's collections, newest first.
func CollectionsOwnedBy(r find.Source, playerID string, w paging.Window) ([]Collection, error) {
	return find.All[Collection](find.NewestFirst(find.In(r).Where("owner_id = ? AND NOT deleted", playerID), w))
}

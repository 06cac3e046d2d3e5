package storage

import (
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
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

// Collection finds a collection that has not been deleted.
func (r Reader) Collection(id string) (*Collection, error) {
	return one[Collection](r.orm.Where("id = ? AND NOT deleted", id), "collection")
}

// CollectionNamed returns an owner's collection of that name, or nil.
func (r Reader) CollectionNamed(ownerID, folded string) (*Collection, error) {
	return maybe[Collection](r.orm.Where("owner_id = ? AND folded = ? AND NOT deleted", ownerID, folded))
}

// CollectionsByID finds collections, in no order.
func (r Reader) CollectionsByID(ids []string) ([]*Collection, error) {
	return allIn[*Collection](r.orm, "id", ids)
}

// Collections lists a page of the collections, newest first.
func (r Reader) Collections(w paging.Window) ([]*Collection, error) {
	return all[*Collection](newestFirst(r.orm.Where("NOT deleted"), w))
}

// CollectionsOf lists an owner's collections by name.
func (r Reader) CollectionsOf(ownerID string) ([]*Collection, error) {
	return all[*Collection](r.orm.Where("owner_id = ? AND NOT deleted", ownerID).Order("folded"))
}

// DeletedCollection returns a collection whose deletion is unfinished, or nil.
func (r Reader) DeletedCollection() (*Collection, error) {
	return maybe[Collection](r.orm.Where("deleted"))
}

// DeleteCollectionsOf marks a player's collections as deleted.
func (tx *Tx) DeleteCollectionsOf(playerID string) error {
	return tx.orm.Exec("UPDATE collections SET deleted = TRUE WHERE owner_id = ? AND owner_id <> '' AND NOT deleted", playerID).Error
}

package archivedb

import (
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// Import is the reading of one file into a collection.
type Import struct {
	ID               string
	CollectionID     string
	OwnerID          string
	FileName         string
	Variant          string
	Strict           bool
	GameQuota        int
	Status           storage.Status
	Failure          string
	Bytes, BytesRead int64

	Imported, Duplicates, Refused, Warnings int
	// Shared counts the duplicates that were new to the collection, and joined it.
	Shared int

	Worker                string
	HeldUntil             instant.Wall
	Attempts              int
	CreatedAt, FinishedAt instant.Wall
}

// GamesRead counts the games of the file that have been dealt with.
func (i *Import) GamesRead() int { return i.Imported + i.Duplicates + i.Refused }

// ImportChunk is a piece of an uploaded file.
type ImportChunk struct {
	ImportID  string       `gorm:"primaryKey"`
	Number    int          `gorm:"primaryKey;autoIncrement:false"`
	CreatedAt instant.Wall `gorm:"autoCreateTime:false"`
	Data      []byte
}

// ImportNote is a line of an import's report.
type ImportNote struct {
	ImportID        string
	Kind            string
	Number          int
	Game, Line, Ply int
	Code, Rule      string
	Text, Moves     string
	OriginalID      string
}

// FindImport finds an import.
func FindImport(r find.Source, id string) (*Import, error) {
	return find.One[Import](find.In(r).Where("id = ?", id), "import")
}

// OpenImports lists the imports that have not ended, oldest first.
func OpenImports(r find.Source) ([]*Import, error) {
	return find.All[*Import](find.In(r).Where("finished_at = 0").Order("id"))
}

// ImportsOf lists a page of a player's imports, newest first.
func ImportsOf(r find.Source, ownerID string, w paging.Window) ([]*Import, error) {
	return find.All[*Import](find.NewestFirst(find.In(r).Where("owner_id = ?", ownerID), w))
}

// DeleteAnImportInto deletes one of a collection's imports with its report, and is false if there was none.
func DeleteAnImportInto(tx *storage.Tx, collectionID string) (bool, error) {
	result := find.In(tx).Exec("DELETE FROM imports WHERE id = (SELECT min(id) FROM imports WHERE collection_id = ?)", collectionID)
	return result.RowsAffected > 0, result.Error
}

// ImportNotes lists up to limit notes of a kind, after the one with the given number.
func ImportNotes(r find.Source, importID, kind string, after, limit int) ([]ImportNote, error) {
	return find.All[ImportNote](find.In(r).Where("import_id = ? AND kind = ? AND number > ?", importID, kind, after).
		Order("number").Limit(limit))
}

// FindImportChunk returns a piece of a file, or nil after the last.
func FindImportChunk(r find.Source, importID string, number int) (*ImportChunk, error) {
	return find.Maybe[ImportChunk](find.In(r).Where("import_id = ? AND number = ?", importID, number))
}

// SpentImportChunks lists, without their data, pieces that no import will read:
// those of one that has ended, and of an upload abandoned before the given time.
func SpentImportChunks(r find.Source, abandonedBefore instant.Wall, limit int) ([]ImportChunk, error) {
	return find.All[ImportChunk](find.In(r).Raw(`SELECT import_id, number FROM import_chunks
		LEFT JOIN imports ON imports.id = import_id
		WHERE imports.finished_at > 0 OR imports.id IS NULL AND import_chunks.created_at < ? LIMIT ?`,
		abandonedBefore, limit))
}

// DeleteImportChunks deletes pieces of files.
func DeleteImportChunks(tx *storage.Tx, chunks []ImportChunk) error {
	for _, chunk := range chunks {
		err := find.In(tx).Exec("DELETE FROM import_chunks WHERE import_id = ? AND number = ?", chunk.ImportID, chunk.Number).Error
		if err != nil {
			return err
		}
	}
	return nil
}

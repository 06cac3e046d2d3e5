package archivedb

import (
	"gorm.io/gorm/clause"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// UncountedGames are those of one segment that the archive as a whole leaves out.
type UncountedGames struct {
	Segment int `gorm:"primaryKey;autoIncrement:false"`
	Games   []byte
}

// TableName is for GORM.
func (UncountedGames) TableName() string { return "archive_uncounted" }

// ListUncountedGames lists the segments that have any.
func ListUncountedGames(r find.Source) ([]UncountedGames, error) {
	return find.All[UncountedGames](find.In(r))
}

// PutUncountedGames stores a segment's row, new or changed.
func PutUncountedGames(tx *storage.Tx, row *UncountedGames) error {
	return find.In(tx).Clauses(clause.OnConflict{UpdateAll: true}).Create(row).Error
}

// DeleteUncountedGames deletes a segment's row.
func DeleteUncountedGames(tx *storage.Tx, segment int) error {
	return find.In(tx).Exec("DELETE FROM archive_uncounted WHERE segment = ?", segment).Error
}

package storage

import "gorm.io/gorm/clause"

// UncountedGames are those of one segment that the archive as a whole leaves out.
type UncountedGames struct {
	Segment int `gorm:"primaryKey;autoIncrement:false"`
	Games   []byte
}

// TableName is for GORM.
func (UncountedGames) TableName() string { return "archive_uncounted" }

// UncountedGames lists the segments that have any.
func (r Reader) UncountedGames() ([]UncountedGames, error) { return all[UncountedGames](r.orm) }

// PutUncountedGames stores a segment's row, new or changed.
func (tx *Tx) PutUncountedGames(row *UncountedGames) error {
	return tx.orm.Clauses(clause.OnConflict{UpdateAll: true}).Create(row).Error
}

// DeleteUncountedGames deletes a segment's row.
func (tx *Tx) DeleteUncountedGames(segment int) error {
	return tx.orm.Exec("DELETE FROM archive_uncounted WHERE segment = ?", segment).Error
}

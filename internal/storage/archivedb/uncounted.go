package archivedb

import (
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

// UncountedGamesOf lists those of some segments that have any.
func UncountedGamesOf(r find.Source, segments []int) ([]UncountedGames, error) {
	return find.All[UncountedGames](find.In(r).Where("segment IN ?", segments))
}

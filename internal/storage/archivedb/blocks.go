package archivedb

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/database"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// ArchiveBlock is one row of the archive's index: a shard's block, or one of its merged parts.
type ArchiveBlock struct {
	Shard      string `gorm:"primaryKey"`
	Segment    int    `gorm:"primaryKey;autoIncrement:false"`
	NextOffset int
	Data       []byte
}

// Segments are those from First to Last.
type Segments struct{ First, Last int }

const (
	blockColumns = "shard, segment, next_offset, data"
	someBlocks   = "FROM archive_blocks WHERE shard IN ? AND segment BETWEEN ? AND ?"
)

// ArchiveBlocks reads the rows of some names in each of some runs of segments, all at one moment.
func ArchiveBlocks(r find.Source, wanted map[Segments][]string) ([]ArchiveBlock, error) {
	if len(wanted) == 0 {
		return nil, nil
	}
	var selects []string
	var values []any
	// In order, since statements are kept by their text.
	for _, run := range slices.SortedFunc(maps.Keys(wanted), func(a, b Segments) int { return cmp.Or(a.First-b.First, a.Last-b.Last) }) {
		selects = append(selects, "SELECT "+blockColumns+" "+someBlocks)
		values = append(values, slices.Compact(slices.Sorted(slices.Values(wanted[run]))), run.First, run.Last)
	}
	return scanBlocks(find.In(r).Raw(strings.Join(selects, " UNION ALL "), values...))
}

// TakeArchiveBlocks deletes the blocks of some shards, and returns them.
func TakeArchiveBlocks(tx *storage.Tx, shards []string, run Segments) ([]ArchiveBlock, error) {
	return scanBlocks(find.In(tx).Raw("DELETE "+someBlocks+" RETURNING "+blockColumns, shards, run.First, run.Last))
}

// ArchiveBlockNames lists, in order, the names of the rows in some segments.
func ArchiveBlockNames(r find.Source, run Segments) ([]string, error) {
	return find.All[string](find.In(r).Raw("SELECT DISTINCT shard FROM archive_blocks WHERE segment BETWEEN ? AND ? ORDER BY shard",
		run.First, run.Last))
}

func scanBlocks(query *gorm.DB) ([]ArchiveBlock, error) {
	rows, err := query.Rows()
	if err != nil {
		return nil, err
	}
	var blocks []ArchiveBlock
	for rows.Next() {
		var block ArchiveBlock
		if err := rows.Scan(&block.Shard, &block.Segment, &block.NextOffset, &block.Data); err != nil {
			return nil, errors.Join(database.Explain(err), rows.Close())
		}
		blocks = append(blocks, block)
	}
	return blocks, database.Explain(errors.Join(rows.Err(), rows.Close()))
}

// PutArchiveBlocks stores blocks, new or changed.
func PutArchiveBlocks(tx *storage.Tx, blocks []ArchiveBlock) error {
	if len(blocks) == 0 {
		return nil
	}
	return find.In(tx).Clauses(clause.OnConflict{UpdateAll: true}).Create(blocks).Error
}

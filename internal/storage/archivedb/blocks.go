package archivedb

import (
	"errors"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/database"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// ArchiveBlock is one row of the archive's index.
type ArchiveBlock struct {
	Shard       string `gorm:"primaryKey"`
	Segment     int    `gorm:"primaryKey;autoIncrement:false"`
	NextOffset  int
	Brief, Data []byte
}

// ArchiveBlocks reads the blocks of some shards in the segments from first to last.
func ArchiveBlocks(r find.Source, shards []string, first, last int) ([]ArchiveBlock, error) {
	return scanBlocks(find.In(r).Raw(`SELECT shard, segment, next_offset, data FROM archive_blocks
		WHERE shard IN ? AND segment BETWEEN ? AND ?`, shards, first, last))
}

// ArchiveCounts reads every block of a shard. Data is the block's brief where it has one.
func ArchiveCounts(r find.Source, shard string) ([]ArchiveBlock, error) {
	return scanBlocks(find.In(r).Raw(`SELECT shard, segment, next_offset, CASE WHEN length(brief) > 0 THEN brief ELSE data END
		FROM archive_blocks WHERE shard = ?`, shard))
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

package storage

import (
	"errors"

	"gorm.io/gorm/clause"
)

// ArchiveBlock is one row of the archive's index.
type ArchiveBlock struct {
	Shard      string `gorm:"primaryKey"`
	Segment    int    `gorm:"primaryKey;autoIncrement:false"`
	NextOffset int
	Data       []byte
}

// ArchiveBlocks reads the blocks of some shards in the segments from first to last.
func (r Reader) ArchiveBlocks(shards []string, first, last int) ([]ArchiveBlock, error) {
	rows, err := r.orm.Raw(`SELECT shard, segment, next_offset, data FROM archive_blocks
		WHERE shard IN ? AND segment BETWEEN ? AND ?`, shards, first, last).Rows()
	if err != nil {
		return nil, err
	}
	var blocks []ArchiveBlock
	for rows.Next() {
		var block ArchiveBlock
		if err := rows.Scan(&block.Shard, &block.Segment, &block.NextOffset, &block.Data); err != nil {
			return nil, errors.Join(explain(err), rows.Close())
		}
		blocks = append(blocks, block)
	}
	return blocks, explain(errors.Join(rows.Err(), rows.Close()))
}

// PutArchiveBlocks stores blocks, new or changed.
func (tx *Tx) PutArchiveBlocks(blocks []ArchiveBlock) error {
	if len(blocks) == 0 {
		return nil
	}
	return tx.orm.Clauses(clause.OnConflict{UpdateAll: true}).Create(blocks).Error
}

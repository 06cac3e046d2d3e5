package archive

import (
	"context"
	"slices"

	"github.com/damiera/damiera/internal/archive/index"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

// volumeShardsPerWrite is for work on a whole volume, in which a shard has a row for each segment.
const volumeShardsPerWrite = shardsPerWrite / index.SegmentsInVolume

// mergeVolume merges the blocks of the next full volume, and reports whether there was one.
// A shard's parts replace its blocks in one transaction, so a reader meets either.
func (s *Service) mergeVolume(ctx context.Context) (bool, error) {
	state, err := archivedb.ReadArchiveState(s.db.Read(ctx))
	if err != nil || state.Merged >= state.Indexed/index.VolumeSize {
		return false, err
	}
	volume := state.Merged
	segments := archivedb.Segments{First: volume * index.SegmentsInVolume, Last: lastSegmentOf(volume)}
	names, err := archivedb.ArchiveBlockNames(s.db.Read(ctx), segments)
	if err != nil {
		return false, err
	}
	err = inPieces(ctx, s, slices.DeleteFunc(names, index.IsPart), volumeShardsPerWrite,
		func(tx *storage.Tx, _ *archivedb.ArchiveState, shards []string) error {
			return mergeShards(tx, shards, segments)
		})
	if err != nil {
		return false, err
	}
	return true, s.change(ctx, func(tx *storage.Tx, state *archivedb.ArchiveState) error {
		state.Merged = max(state.Merged, volume+1)
		return tx.Update(state)
	})
}

func mergeShards(tx *storage.Tx, shards []string, segments archivedb.Segments) error {
	rows, err := archivedb.TakeArchiveBlocks(tx, shards, segments)
	if err != nil {
		return err
	}
	var parts []archivedb.ArchiveBlock
	for _, shard := range shards {
		var blocks [index.SegmentsInVolume]index.Block
		for _, row := range rows {
			if row.Shard == shard {
				blocks[row.Segment-segments.First] = row.Data
			}
		}
		names := index.PartNames(shard)
		for i, part := range index.Merge(blocks, stemOf(shard)) {
			if len(part) > 0 {
				parts = append(parts, archivedb.ArchiveBlock{Shard: names[i], Segment: segments.Last, Data: part})
			}
		}
	}
	return archivedb.PutArchiveBlocks(tx, parts)
}

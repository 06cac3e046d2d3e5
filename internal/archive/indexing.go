package archive

import (
	"context"
	"slices"

	"github.com/damiera/damiera/internal/archive/index"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

// Every step here may be repeated, or run by two processes at once, without harm.

const (
	// maxBatchTerms bounds the memory of one pass; it fits a segment of ordinary games.
	maxBatchTerms  = 1_500_000
	gamesPerRead   = 64
	shardsPerWrite = 64
	purgesPerWrite = 250
)

// indexStored adds to the index the games that are not in it yet, segment by segment.
func (s *Service) indexStored(ctx context.Context) error {
	state, err := archivedb.ReadArchiveState(s.db.Read(ctx))
	if err != nil {
		return err
	}
	for next := state.Indexed; next < state.Stored && err == nil; {
		next, err = s.indexFrom(ctx, next, min(state.Stored, segmentEnd(next)))
	}
	return err
}

// indexFrom indexes games of one segment, and returns the number of the first it left.
func (s *Service) indexFrom(ctx context.Context, first, end int) (int, error) {
	var batch index.Batch
	next := first
	for next < end && batch.Size() < maxBatchTerms {
		until := min(end, next+gamesPerRead)
		rows, err := archivedb.ArchiveGamesFrom(s.db.Read(ctx), next, until)
		if err != nil {
			return first, err
		}
		s.addRows(&batch, rows)
		next = until
	}
	segment := first / index.SegmentSize
	err := s.rewriteBlocks(ctx, &batch, segment, func(block *archivedb.ArchiveBlock) {
		block.Data = batch.AddTo(block.Data, block.Shard, block.NextOffset)
		block.NextOffset = max(block.NextOffset, next-segment*index.SegmentSize)
	})
	if err != nil {
		return first, err
	}
	return next, s.change(ctx, func(tx *storage.Tx, state *archivedb.ArchiveState) error {
		state.Indexed = max(state.Indexed, next)
		return tx.Update(state)
	})
}

// purgeRemoved takes some removed games out of the index and then deletes them.
// It reports whether there were any.
func (s *Service) purgeRemoved(ctx context.Context) (bool, error) {
	state, err := archivedb.ReadArchiveState(s.db.Read(ctx))
	if err != nil {
		return false, err
	}
	var batch index.Batch
	var numbers []int
	for next, end := 0, state.Indexed; batch.Size() < maxBatchTerms; {
		limit := gamesPerRead
		if len(numbers) == 0 {
			limit = 1 // the first game chooses the segment
		}
		rows, err := archivedb.RemovedArchiveGames(s.db.Read(ctx), next, end, limit)
		if err != nil {
			return false, err
		} else if len(rows) == 0 {
			break
		}
		s.addRows(&batch, rows)
		for _, row := range rows {
			numbers = append(numbers, row.Number)
		}
		next, end = numbers[len(numbers)-1]+1, min(end, segmentEnd(numbers[0]))
	}
	if len(numbers) == 0 {
		return false, nil
	}
	err = s.rewriteBlocks(ctx, &batch, numbers[0]/index.SegmentSize, func(block *archivedb.ArchiveBlock) {
		block.Data = batch.RemoveFrom(block.Data, block.Shard)
	})
	for some := range slices.Chunk(numbers, purgesPerWrite) {
		if err != nil {
			break
		}
		err = s.change(ctx, func(tx *storage.Tx, _ *archivedb.ArchiveState) error { return purgeGames(tx, some) })
	}
	return true, err
}

func (s *Service) addRows(batch *index.Batch, rows []*archivedb.ArchiveGame) {
	for _, row := range rows {
		game, err := parseRow(row)
		if err != nil {
			// One damaged row must not stop the index for every later game.
			s.core.Log.Error("an archived game cannot be read", "game", row.ID, "error", err)
		}
		addTerms(batch, row, game)
	}
}

// rewriteBlocks edits the block of each shard in a batch, a few to a transaction.
func (s *Service) rewriteBlocks(
	ctx context.Context, batch *index.Batch, segment int, edit func(*archivedb.ArchiveBlock),
) error {
	batch.Sort()
	for shards := range slices.Chunk(batch.Shards(), shardsPerWrite) {
		err := s.change(ctx, func(tx *storage.Tx, _ *archivedb.ArchiveState) error {
			blocks, err := archivedb.ArchiveBlocks(tx, shards, segment, segment)
			if err != nil {
				return err
			}
			for _, shard := range shards {
				if !slices.ContainsFunc(blocks, func(block archivedb.ArchiveBlock) bool { return block.Shard == shard }) {
					blocks = append(blocks, archivedb.ArchiveBlock{Shard: shard, Segment: segment})
				}
			}
			for i := range blocks {
				edit(&blocks[i])
				blocks[i].Brief = index.Block(blocks[i].Data).Brief()
			}
			return archivedb.PutArchiveBlocks(tx, blocks)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// segmentEnd is the first number of the segment after a game's.
func segmentEnd(number int) int {
	return (number/index.SegmentSize + 1) * index.SegmentSize
}

package archive

import (
	"bytes"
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
	batch.Sort()
	err := inPieces(ctx, s, batch.Shards(), shardsPerWrite, func(tx *storage.Tx, state *archivedb.ArchiveState, shards []string) error {
		if state.Indexed >= next {
			return nil // Another process got there first, and may have merged these blocks since.
		}
		return addToBlocks(tx, &batch, shards, first/index.SegmentSize, next)
	})
	if err != nil {
		return first, err
	}
	return next, s.change(ctx, func(tx *storage.Tx, state *archivedb.ArchiveState) error {
		state.Indexed = max(state.Indexed, next)
		return tx.Update(state)
	})
}

// addToBlocks adds a batch of the games of a segment that come before next.
func addToBlocks(tx *storage.Tx, batch *index.Batch, shards []string, segment, next int) error {
	blocks, err := archivedb.ArchiveBlocks(tx, map[archivedb.Segments][]string{{First: segment, Last: segment}: shards})
	if err != nil {
		return err
	}
	for _, shard := range shards {
		if !slices.ContainsFunc(blocks, func(block archivedb.ArchiveBlock) bool { return block.Shard == shard }) {
			blocks = append(blocks, archivedb.ArchiveBlock{Shard: shard, Segment: segment})
		}
	}
	for i, block := range blocks {
		blocks[i].Data = batch.AddTo(block.Data, block.Shard, block.NextOffset)
		blocks[i].NextOffset = max(block.NextOffset, next-segment*index.SegmentSize)
	}
	return archivedb.PutArchiveBlocks(tx, blocks)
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
	batch.Sort()
	err = inPieces(ctx, s, batch.Shards(), volumeShardsPerWrite, func(tx *storage.Tx, _ *archivedb.ArchiveState, shards []string) error {
		return removeFromBlocks(tx, &batch, shards, numbers[0]/index.SegmentSize)
	})
	if err != nil {
		return true, err
	}
	return true, inPieces(ctx, s, numbers, purgesPerWrite, purgeGames)
}

// removeFromBlocks takes a batch of a segment's games out of its blocks, merged or not.
func removeFromBlocks(tx *storage.Tx, batch *index.Batch, shards []string, segment int) error {
	var parts []string
	for _, shard := range shards {
		parts = append(parts, index.PartNames(shard)...)
	}
	last := lastSegmentOf(segment / index.SegmentsInVolume)
	wanted := map[archivedb.Segments][]string{{First: last, Last: last}: parts}
	own := archivedb.Segments{First: segment, Last: segment}
	wanted[own] = append(wanted[own], shards...)
	rows, err := archivedb.ArchiveBlocks(tx, wanted)
	if err != nil {
		return err
	}
	var changed []archivedb.ArchiveBlock
	for _, row := range rows {
		remove := func(block index.Block) index.Block { return batch.RemoveFrom(block, index.ShardOf(row.Shard)) }
		before := row.Data
		if index.IsPart(row.Shard) {
			row.Data = index.Part(row.Data).Edited(segment%index.SegmentsInVolume, remove)
		} else {
			row.Data = remove(row.Data)
		}
		if !bytes.Equal(row.Data, before) {
			changed = append(changed, row)
		}
	}
	return archivedb.PutArchiveBlocks(tx, changed)
}

// purgeGames deletes removed games that the index has forgotten. They stay uncounted, for whoever read it before.
func purgeGames(tx *storage.Tx, state *archivedb.ArchiveState, numbers []int) error {
	uncounted := map[int]bool{}
	for _, number := range numbers {
		uncounted[number] = true
	}
	if err := markUncounted(tx, state, uncounted); err != nil {
		return err
	}
	return archivedb.PurgeArchiveGames(tx, numbers)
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

// segmentEnd is the first number of the segment after a game's.
func segmentEnd(number int) int {
	return (number/index.SegmentSize + 1) * index.SegmentSize
}

package index

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
)

// A Batch gathers the terms of some games of one segment, to add them to its
// blocks or to remove them.
type Batch struct {
	shards map[string]*shard
	size   int
}

type shard struct {
	keys     []byte
	postings []posting
}

type posting struct {
	keyAt     uint32
	keyLength uint16
	offset    uint16
}

// Add notes that the game at an offset in the segment has a term.
func (b *Batch) Add(term Term, offset int) {
	s := b.shards[term.Shard]
	if s == nil {
		if b.shards == nil {
			b.shards = map[string]*shard{}
		}
		s = &shard{}
		b.shards[term.Shard] = s
	}
	s.postings = append(s.postings, posting{uint32(len(s.keys)), uint16(len(term.Key)), uint16(offset)})
	s.keys = append(s.keys, term.Key...)
	b.size++
}

// Size counts the calls of Add.
func (b *Batch) Size() int { return b.size }

// Shards lists, in order, the shards whose blocks the batch changes.
func (b *Batch) Shards() []string { return slices.Sorted(maps.Keys(b.shards)) }

// Sort does the slow part of AddTo and RemoveFrom, and must come before them.
func (b *Batch) Sort() {
	for _, s := range b.shards {
		slices.SortFunc(s.postings, func(x, y posting) int {
			return cmp.Or(bytes.Compare(s.key(x), s.key(y)), cmp.Compare(x.offset, y.offset))
		})
	}
}

// AddTo returns a shard's block with the batch's games from an offset on. The
// block must hold none of those, so a caller who stores the offset that follows
// the last game added can safely repeat a batch.
func (b *Batch) AddTo(block Block, shardName string, from int) Block {
	return b.shards[shardName].merge(block, func(stored, given []int) []int {
		first, _ := slices.BinarySearch(given, from)
		return append(stored, given[first:]...)
	})
}

// RemoveFrom returns a shard's block without the batch's games.
func (b *Batch) RemoveFrom(block Block, shardName string) Block {
	return b.shards[shardName].merge(block, func(stored, given []int) []int {
		return slices.DeleteFunc(stored, func(offset int) bool {
			_, found := slices.BinarySearch(given, offset)
			return found
		})
	})
}

func (s *shard) key(p posting) []byte {
	return s.keys[p.keyAt : p.keyAt+uint32(p.keyLength)]
}

// merge copies a block, combining the stored and the given games of each of the shard's keys.
func (s *shard) merge(block Block, combine func(stored, given []int) []int) Block {
	merged := make(Block, 0, len(block)+8*len(s.postings))
	rest := s.postings
	var stored, given []int
	takeKey := func() {
		key := s.key(rest[0])
		for given = given[:0]; len(rest) > 0 && bytes.Equal(s.key(rest[0]), key); rest = rest[1:] {
			given = append(given, int(rest[0].offset))
		}
		merged = merged.appendOffsets(key, combine(stored, slices.Compact(given)))
		stored = stored[:0]
	}
	for entry := range block.Entries() {
		for len(rest) > 0 && bytes.Compare(s.key(rest[0]), entry.Key) < 0 {
			takeKey()
		}
		if len(rest) > 0 && bytes.Equal(s.key(rest[0]), entry.Key) {
			stored = entry.appendTo(stored)
			takeKey()
		} else {
			merged = merged.appendEntry(entry.Key, entry.Count, entry.list)
		}
	}
	for len(rest) > 0 {
		takeKey()
	}
	return merged
}

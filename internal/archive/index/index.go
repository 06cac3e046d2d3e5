// Package index is the archive's inverted index: for each term, such as a
// position or a word of a name, the numbers of the games that have it.
//
// A row for every game and position would make an import millions of random
// writes. Instead games are cut into segments by number, terms into shards, and
// the terms of one shard in one segment share a Block, which is one row. Later
// the blocks of a volume of segments are merged into Parts, so that a term is
// in one row for the whole volume.
//
// A Block is its entries in key order. An entry is the key's length and bytes,
// the count of its games, and the length and bytes of their list; the list is
// the gaps between their offsets in the segment. Every number is a varint.
package index

import (
	"encoding/binary"
	"iter"
	"slices"
)

// SegmentSize is how many consecutive game numbers share their blocks.
const SegmentSize = 1 << 14

// A Term is something that a game can be found by. Terms that are looked up
// together, by prefix or range, must share a shard.
type Term struct {
	Shard, Key string
}

// A Block holds the entries of one shard in one segment.
type Block []byte

// An Entry is one key of a Block and its games.
type Entry struct {
	Key   []byte
	Count int
	list  []byte
}

// Entries yields the entries in key order.
func (b Block) Entries() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for rest := []byte(b); len(rest) > 0; {
			var entry Entry
			entry.Key, rest = cutBytes(rest)
			entry.Count, rest = cutNumber(rest)
			entry.list, rest = cutBytes(rest)
			if !yield(entry) {
				return
			}
		}
	}
}

// Between yields the entries from the first key that starts with low to the
// last that starts with high. With low and high equal, that is a prefix search.
func (b Block) Between(low, high string) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for entry := range b.Entries() {
			if string(entry.Key) < low {
				continue
			}
			if string(entry.Key[:min(len(entry.Key), len(high))]) > high || !yield(entry) {
				return
			}
		}
	}
}

// Offsets yields the entry's games in rising order, as offsets in the segment.
func (e Entry) Offsets() iter.Seq[int] {
	return func(yield func(int) bool) {
		for offset, rest := 0, e.list; len(rest) > 0; {
			var gap int
			gap, rest = cutNumber(rest)
			if offset += gap; offset >= SegmentSize || !yield(offset) {
				return
			}
		}
	}
}

func (b Block) appendEntry(key []byte, count int, list []byte) Block {
	b = append(binary.AppendUvarint(b, uint64(len(key))), key...)
	b = binary.AppendUvarint(b, uint64(count))
	return append(binary.AppendUvarint(b, uint64(len(list))), list...)
}

// appendOffsets adds an entry, unless it would be empty. The offsets must rise.
func (b Block) appendOffsets(key []byte, offsets []int) Block {
	if len(offsets) == 0 {
		return b
	}
	list, previous := make([]byte, 0, 64), 0
	for _, offset := range offsets {
		list, previous = binary.AppendUvarint(list, uint64(offset-previous)), offset
	}
	return b.appendEntry(key, len(offsets), list)
}

func (e Entry) appendTo(offsets []int) []int {
	return slices.AppendSeq(offsets, e.Offsets())
}

// cutNumber and cutBytes read nothing more from a damaged block.
func cutNumber(data []byte) (int, []byte) {
	if len(data) > 0 && data[0] < 0x80 {
		return int(data[0]), data[1:]
	}
	number, size := binary.Uvarint(data)
	if size <= 0 || number > 1<<30 {
		return 0, nil
	}
	return int(number), data[size:]
}

func cutBytes(data []byte) (field, rest []byte) {
	length, rest := cutNumber(data)
	if length > len(rest) {
		return nil, nil
	}
	return rest[:length], rest[length:]
}

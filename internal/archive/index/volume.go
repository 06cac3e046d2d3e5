package index

import (
	"hash/crc32"
	"iter"
	"strconv"
	"strings"
)

// A volume is the games of some consecutive segments.
const (
	SegmentsInVolume = 8
	VolumeSize       = SegmentsInVolume * SegmentSize
)

// partsOfShard keeps a Part about as large as a Block.
const partsOfShard = SegmentsInVolume

// A Part holds some of a shard's keys for a whole volume. It is laid out as a
// Block whose keys are the segments' places in the volume, and whose lists are
// their blocks, cut down to those keys.
//
// A key's part follows from its first bytes, its stem, whose length must never
// change for a shard.
type Part []byte

// PartNames names the rows into which a shard is merged.
func PartNames(shard string) []string {
	names := make([]string, partsOfShard)
	for i := range names {
		names[i] = partName(shard, i)
	}
	return names
}

func partName(shard string, part int) string { return shard + "/" + strconv.Itoa(part) }

// ShardOf returns the shard that a row's name stands for.
func ShardOf(name string) string {
	shard, _, _ := strings.Cut(name, "/")
	return shard
}

// IsPart tells the name of a Part from that of a Block, which is its shard's.
func IsPart(name string) bool { return strings.Contains(name, "/") }

func partOf(key []byte, stem int) int {
	return int(crc32.ChecksumIEEE(key[:min(len(key), stem)]) % partsOfShard)
}

// PartNames names the parts that may hold the range's keys.
func (r Range) PartNames(stem int) []string {
	if min(len(r.Low), len(r.High)) < stem || r.Low[:stem] != r.High[:stem] {
		return PartNames(r.Shard)
	}
	return []string{partName(r.Shard, partOf([]byte(r.Low), stem))}
}

// Merge regroups a shard's blocks in one volume, and returns the parts in the order of PartNames.
func Merge(blocks [SegmentsInVolume]Block, stem int) []Part {
	parts := make([]Part, partsOfShard)
	var pieces [partsOfShard]Block
	for place, block := range blocks {
		for entry := range block.Entries() {
			piece := &pieces[partOf(entry.Key, stem)]
			*piece = piece.appendEntry(entry.Key, entry.Count, entry.list)
		}
		for i, piece := range pieces {
			parts[i], pieces[i] = parts[i].appendBlock(place, piece), piece[:0]
		}
	}
	return parts
}

// Blocks yields each segment's place in the volume, and what the part has of its block.
func (p Part) Blocks() iter.Seq2[int, Block] {
	return func(yield func(int, Block) bool) {
		for entry := range Block(p).Entries() {
			if len(entry.Key) != 1 || entry.Key[0] >= SegmentsInVolume || !yield(int(entry.Key[0]), entry.list) {
				return
			}
		}
	}
}

// Edited returns the part with a change to the block of one segment.
func (p Part) Edited(place int, edit func(Block) Block) Part {
	edited := make(Part, 0, len(p))
	for at, block := range p.Blocks() {
		if at == place {
			block = edit(block)
		}
		edited = edited.appendBlock(at, block)
	}
	return edited
}

func (p Part) appendBlock(place int, block Block) Part {
	if len(block) == 0 {
		return p
	}
	return Part(Block(p).appendEntry([]byte{byte(place)}, 0, block))
}

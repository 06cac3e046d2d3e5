package index

import (
	"encoding/binary"
	"iter"
	"math/bits"
)

// A Set holds games of one segment, by offset.
type Set [SegmentSize / 64]uint64

// ReadSet is the inverse of Bytes.
func ReadSet(data []byte) *Set {
	var set Set
	for i := range min(len(set), len(data)/8) {
		set[i] = binary.LittleEndian.Uint64(data[8*i:])
	}
	return &set
}

// Bytes is the set as it is stored.
func (s *Set) Bytes() []byte {
	data := make([]byte, 0, 8*len(s))
	for _, word := range s {
		data = binary.LittleEndian.AppendUint64(data, word)
	}
	return data
}

// Put adds a game or takes it out, and reports whether that changed the set.
func (s *Set) Put(offset int, member bool) bool {
	bit := uint64(1) << (offset % 64)
	if (s[offset/64]&bit != 0) == member {
		return false
	}
	s[offset/64] ^= bit
	return true
}

// Without takes the members of another set, which may be nil, out of s, and returns s.
func (s *Set) Without(other *Set) *Set {
	for i := 0; other != nil && i < len(s); i++ {
		s[i] &^= other[i]
	}
	return s
}

// CountIn counts the entry's games that are in a set. It may be asked about
// every game in the archive, so it reads the list itself: no gap takes more than two bytes.
func (e Entry) CountIn(set *Set) (count int) {
	var offset uint
	for i := 0; i < len(e.list); i++ {
		gap := uint(e.list[i])
		if gap >= 0x80 && i+1 < len(e.list) {
			i++
			gap = gap&0x7f | uint(e.list[i])<<7
		}
		offset = (offset + gap) % SegmentSize
		count += int(set[offset/64] >> (offset % 64) & 1)
	}
	return count
}

// Offsets yields the members in rising order, or falling.
func (s *Set) Offsets(falling bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range s {
			if falling {
				i = len(s) - 1 - i
			}
			for word := s[i]; word != 0; {
				bit := bits.TrailingZeros64(word)
				if falling {
					bit = bits.Len64(word) - 1
				}
				if word &^= 1 << bit; !yield(i*64 + bit) {
					return
				}
			}
		}
	}
}

// A Query picks games out of a segment.
type Query interface {
	// Shards adds the names of the shards that Match reads.
	Shards(names []string) []string
	// Match is given a segment's blocks by shard.
	Match(blocks map[string]Block) *Set
}

// Range matches the games with a key that Block.Between yields.
type Range struct {
	Shard, Low, High string
}

// Prefix matches the games with a key that starts with the term's.
func Prefix(term Term) Range { return Range{term.Shard, term.Key, term.Key} }

// All matches the games that each of its queries matches.
type All []Query

// Any matches the games that one or more of its queries match.
type Any []Query

func (r Range) Shards(names []string) []string { return append(names, r.Shard) }

func (r Range) Match(blocks map[string]Block) *Set {
	var set Set
	for entry := range blocks[r.Shard].Between(r.Low, r.High) {
		for offset := range entry.Offsets() {
			set[offset/64] |= 1 << (offset % 64)
		}
	}
	return &set
}

func (queries All) Shards(names []string) []string { return Any(queries).Shards(names) }

func (queries All) Match(blocks map[string]Block) *Set {
	var set Set
	for i := range set {
		set[i] = ^uint64(0)
	}
	for _, query := range queries {
		for i, word := range query.Match(blocks) {
			set[i] &= word
		}
		if set == (Set{}) {
			break
		}
	}
	return &set
}

func (queries Any) Shards(names []string) []string {
	for _, query := range queries {
		names = query.Shards(names)
	}
	return names
}

func (queries Any) Match(blocks map[string]Block) *Set {
	var set Set
	for _, query := range queries {
		for i, word := range query.Match(blocks) {
			set[i] |= word
		}
	}
	return &set
}

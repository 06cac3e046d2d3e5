package index

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
)

// A Set holds games of one volume, by their offsets in it.
type Set [VolumeSize / 64]uint64

// ReadSegment adds the games of the segment at a place in the volume, given as a bit each, the lowest first.
func (s *Set) ReadSegment(place int, games []byte) {
	const words = SegmentSize / 64
	for i := range min(words, len(games)/8) {
		s[place*words+i] |= binary.LittleEndian.Uint64(games[8*i:])
	}
}

// IsEmpty reports whether the set has no game.
func (s *Set) IsEmpty() bool { return *s == noGames }

var noGames Set

// Remove takes out the members of another set, which may be nil.
func (s *Set) Remove(other *Set) {
	if other != nil {
		for i, word := range other {
			s[i] &^= word
		}
	}
}

// Between yields the members from first to before end, in rising order or falling.
func (s *Set) Between(first, end int, falling bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		low, high := first/64, (end+63)/64
		for i := low; i < high; i++ {
			at := i
			if falling {
				at = high - 1 - (i - low)
			}
			for word := s[at]; word != 0; {
				bit := bits.TrailingZeros64(word)
				if falling {
					bit = bits.Len64(word) - 1
				}
				word &^= 1 << bit
				if offset := at*64 + bit; offset >= first && offset < end && !yield(offset) {
					return
				}
			}
		}
	}
}

// Put adds a game.
func (s *Set) Put(offset int) { s[offset>>6] |= 1 << (offset & 63) }

// unite, intersect and Group.CountIn take four words a turn: those loops are most of a query's work.
func (s *Set) unite(other *Set) {
	for i := 0; i < len(s)-3; i += 4 {
		s[i], s[i+1], s[i+2], s[i+3] = s[i]|other[i], s[i+1]|other[i+1], s[i+2]|other[i+2], s[i+3]|other[i+3]
	}
}

func (s *Set) intersect(other *Set) {
	for i := 0; i < len(s)-3; i += 4 {
		s[i], s[i+1], s[i+2], s[i+3] = s[i]&other[i], s[i+1]&other[i+1], s[i+2]&other[i+2], s[i+3]&other[i+3]
	}
}

// maxListed is the length at which a list takes as long to go through as a Set.
const maxListed = len(Set{})

// A Group is games of one volume that were read from its blocks: a list if they are few, or else a set.
type Group struct {
	// Key is empty unless the Range goes by key.
	Key  string
	list []uint32
	set  *Set
}

// Groups are what a Range has found in a volume.
type Groups []Group

// Read adds the range's games in the block of the segment at a place in the volume,
// up to an offset in the volume.
func (groups Groups) Read(r Range, place int, block Block, end int) Groups {
	for entry := range block.Between(r.Low, r.High) {
		if !r.ByKey {
			entry.Key = nil
		}
		at := slices.IndexFunc(groups, func(g Group) bool { return g.Key == string(entry.Key) })
		if at < 0 {
			at, groups = len(groups), append(groups, Group{Key: string(entry.Key)})
		}
		groups[at].read(entry, place*SegmentSize, end)
	}
	return groups
}

func (g *Group) read(entry Entry, first, end int) {
	if g.set == nil && len(g.list)+entry.Count > maxListed {
		set := &Set{}
		g.addTo(set)
		g.list, g.set = nil, set
	} else if g.set == nil {
		g.list = slices.Grow(g.list, entry.Count)
	}
	// A list may have every game of a segment, so it is read here: no gap takes more than two bytes.
	offset, end := first, min(end, first+SegmentSize)
	for i := 0; i < len(entry.list); i++ {
		gap := int(entry.list[i])
		if gap >= 0x80 && i+1 < len(entry.list) {
			i++
			gap = gap&0x7f | int(entry.list[i])<<7
		}
		switch offset += gap; {
		case offset >= end:
			return
		case g.set != nil:
			g.set.Put(offset)
		default:
			g.list = append(g.list, uint32(offset))
		}
	}
}

// Bytes is about the memory that the groups take.
func (groups Groups) Bytes() (size int) {
	for _, g := range groups {
		if size += 80 + 4*cap(g.list); g.set != nil {
			size += 8 * len(g.set)
		}
	}
	return size
}

// CountIn counts the group's games that are in a set.
func (g *Group) CountIn(set *Set) (count int) {
	for _, offset := range g.list {
		count += int(set[offset/64] >> (offset % 64) & 1)
	}
	if own := g.set; own != nil {
		for i := 0; i < len(own)-3; i += 4 {
			count += bits.OnesCount64(own[i]&set[i]) + bits.OnesCount64(own[i+1]&set[i+1]) +
				bits.OnesCount64(own[i+2]&set[i+2]) + bits.OnesCount64(own[i+3]&set[i+3])
		}
	}
	return count
}

func (g *Group) addTo(set *Set) {
	for _, offset := range g.list {
		set.Put(int(offset))
	}
	if g.set != nil {
		set.unite(g.set)
	}
}

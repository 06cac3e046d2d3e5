package archive

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/damiera/damiera/internal/archive/index"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

// A span is games of one volume, numbered from first to before end, whose index is read at once.
type span struct{ first, end int }

// spansBelow cuts the indexed games into volumes, and sets apart a last segment that is still filling.
func spansBelow(indexed int) (spans []span) {
	full := indexed - indexed%index.SegmentSize
	for first := 0; first < full; first += index.VolumeSize {
		spans = append(spans, span{first, min(first+index.VolumeSize, full)})
	}
	if full < indexed {
		spans = append(spans, span{full, indexed})
	}
	return spans
}

// isFull tells a span that no game can join. One that leaves it stays uncounted
// for good, so what was once found there need never be read again.
func (s span) isFull() bool { return s.end%index.SegmentSize == 0 }

func (s span) volume() int { return s.first / index.VolumeSize }

// base is the number of the game at offset 0 of the span's volume.
func (s span) base() int { return s.volume() * index.VolumeSize }

// lastSegmentOf is the segment under which a volume's parts are stored.
func lastSegmentOf(volume int) int { return (volume+1)*index.SegmentsInVolume - 1 }

// readSpans finds the games of some ranges in consecutive spans, with one query at most.
func (s *Service) readSpans(r storage.Reader, ranges []index.Range, spans []span) (map[span]index.Found, error) {
	found := make(map[span]index.Found, len(spans))
	for _, one := range spans {
		found[one] = index.Found{}
	}
	unread, wanted := map[index.Range][]span{}, map[archivedb.Segments][]string{}
	for _, keys := range ranges {
		var missing []span
		for _, one := range spans {
			if groups, kept := s.findings.get(finding{r.Era(), keys, one}); !kept {
				missing = append(missing, one)
			} else if len(groups) > 0 {
				found[one][keys] = groups
			}
		}
		if len(missing) > 0 {
			// Any volume may have been merged by now, so its parts are always asked for too.
			segments := archivedb.Segments{First: missing[0].first / index.SegmentSize, Last: lastSegmentOf(missing[len(missing)-1].volume())}
			unread[keys] = missing
			wanted[segments] = append(append(wanted[segments], keys.Shard), keys.PartNames(stemOf(keys.Shard))...)
		}
	}
	rows, err := archivedb.ArchiveBlocks(r, wanted)
	if err != nil {
		return nil, err
	}
	blocks := blocksByName(rows)
	for keys, missing := range unread {
		names := append(keys.PartNames(stemOf(keys.Shard)), keys.Shard)
		for _, one := range missing {
			groups := blocks.find(keys, names, one)
			if found[one][keys] = groups; one.isFull() && r.Trusts(r.Era()) {
				s.findings.keep(finding{r.Era(), keys, one}, groups)
			}
		}
	}
	return found, nil
}

// namedBlocks has blocks, and the pieces of them in parts, by their row's name and their segment.
type namedBlocks map[string]map[int]index.Block

func blocksByName(rows []archivedb.ArchiveBlock) namedBlocks {
	blocks := namedBlocks{}
	for _, row := range rows {
		if blocks[row.Shard] == nil {
			blocks[row.Shard] = map[int]index.Block{}
		}
		if !index.IsPart(row.Shard) {
			blocks[row.Shard][row.Segment] = row.Data
			continue
		}
		for place, block := range index.Part(row.Data).Blocks() {
			blocks[row.Shard][row.Segment-row.Segment%index.SegmentsInVolume+place] = block
		}
	}
	return blocks
}

func (blocks namedBlocks) find(keys index.Range, names []string, in span) (groups index.Groups) {
	for _, name := range names {
		bySegment := blocks[name]
		for segment := in.first / index.SegmentSize; bySegment != nil && segment*index.SegmentSize < in.end; segment++ {
			groups = groups.Read(keys, segment%index.SegmentsInVolume, bySegment[segment], in.end-in.base())
		}
	}
	return groups
}

const maxFindingsBytes = 64 << 20

// A finding names what a range has in a full span.
type finding struct {
	era  storage.Era
	keys index.Range
	in   span
}

func (f finding) bytes(groups index.Groups) int {
	const overhead = 300
	return overhead + len(f.keys.Low) + len(f.keys.High) + groups.Bytes()
}

// findings keeps those used last. The terms that are slow to read are common ones, and of those there are few.
type findings struct {
	mu sync.Mutex
	// As an interface, the cache is not compiled again in each package that imports this one.
	kept  simplelru.LRUCache[finding, index.Groups]
	bytes int
}

func newFindings() *findings {
	f := &findings{}
	f.kept, _ = simplelru.NewLRU(math.MaxInt, func(key finding, old index.Groups) { f.bytes -= key.bytes(old) }) // The size is valid.
	return f
}

func (f *findings) get(key finding) (index.Groups, bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.kept.Get(key)
}

func (f *findings) keep(key finding, groups index.Groups) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.kept.Remove(key)
	f.kept.Add(key, groups)
	for f.bytes += key.bytes(groups); f.bytes > maxFindingsBytes; {
		f.kept.RemoveOldest()
	}
}

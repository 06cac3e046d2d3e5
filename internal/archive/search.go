package archive

import (
	"context"
	"iter"
	"slices"
	"strconv"

	"github.com/damiera/damiera/internal/archive/index"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

// Most searches fill their page from the first segments. The others read on in
// runs long enough to spare round trips, and short enough to bound memory.
const (
	segmentsInFirstRead = 2
	segmentsPerRead     = 16
)

const maxStride = 2048

// A Search is a filter and an order.
type Search struct {
	Filter
	Order string `query:"order" enum:"newest,oldest" doc:"By when a game joined the archive; newest by default."`
}

// Search lists a page of the games that match.
func (s *Service) Search(ctx context.Context, search Search, page paging.Request) (paging.List[Summary], error) {
	var none paging.List[Summary]
	r := s.db.Read(ctx)
	w, err := page.Window()
	if err != nil {
		return none, err
	}
	cursor, err := search.cursor(r)
	if err != nil {
		return none, err
	}
	if w.After != "" {
		last, err := strconv.ParseUint(w.After, 10, 40)
		if err != nil {
			return none, fault.Invalid("cursor", "bad_cursor")
		}
		cursor.startAfter(int(last))
	}
	rows, err := cursor.next(w.Fetch(), false)
	if err != nil {
		return none, err
	}
	found := paging.Cut(w, rows, func(row *archivedb.ArchiveGame) string { return strconv.Itoa(row.Number) })
	summaries, err := summarise(r, found.Items)
	return paging.List[Summary]{Items: summaries, Next: found.Next}, err
}

// A cursor walks through the games that match a query.
type cursor struct {
	r          storage.Reader
	query      index.All
	uncounted  map[int]*index.Set // by segment
	falling    bool
	first, end int // the numbers not yet passed
	nextRead   int // how many segments to read next
	blocks     map[int]map[string]index.Block
}

func (search Search) cursor(r storage.Reader) (*cursor, error) {
	if err := checkOptional("order", search.Order, "newest", "oldest"); err != nil {
		return nil, err
	}
	query, err := search.query(r)
	if err != nil {
		return nil, err
	}
	if len(query) == 0 {
		query = index.All{index.Range{Shard: "variant"}} // every game has one
	}
	return newCursor(r, search.Filter, query, search.Order != "oldest")
}

func newCursor(r storage.Reader, filter Filter, query index.All, falling bool) (*cursor, error) {
	state, err := archivedb.ReadArchiveState(r)
	if err != nil {
		return nil, err
	}
	c := &cursor{r: r, query: query, falling: falling, end: state.Indexed, nextRead: segmentsInFirstRead}
	// In a collection every game counts, wherever else it is.
	if filter.Collection == "" {
		c.uncounted, err = uncountedSets(r)
	}
	return c, err
}

func (c *cursor) startAfter(number int) {
	if c.falling {
		c.end = min(c.end, number)
	} else {
		c.first = number + 1
	}
}

// next reads up to count more games, and fewer only at the end.
func (c *cursor) next(count int, withPDN bool) ([]*archivedb.ArchiveGame, error) {
	var rows []*archivedb.ArchiveGame
	// Games of a deleted collection stay in the index for a little while, so a
	// read can come up short. The next then takes a longer stride.
	for stride := count; len(rows) < count && c.first < c.end; stride = min(4*stride, maxStride) {
		before := *c
		numbers, err := c.nextNumbers(stride)
		if err != nil {
			return nil, err
		}
		if len(numbers) == 0 {
			continue
		}
		found, err := archivedb.ArchiveGames(c.r, numbers, withPDN)
		if err != nil {
			return nil, err
		}
		slices.SortFunc(found, func(a, b *archivedb.ArchiveGame) int { return a.Number - b.Number })
		if c.falling {
			slices.Reverse(found)
		}
		if rows = append(rows, found...); len(rows) > count {
			rows, c.first, c.end = rows[:count], before.first, before.end
			c.startAfter(rows[count-1].Number)
		}
	}
	return rows, nil
}

func (c *cursor) nextNumbers(count int) (numbers []int, err error) {
	for c.first < c.end {
		segment := c.first / index.SegmentSize
		if c.falling {
			segment = (c.end - 1) / index.SegmentSize
		}
		blocks, err := c.blocksOf(segment)
		if err != nil {
			return nil, err
		}
		for number := range c.matches(segment, blocks) {
			if numbers = append(numbers, number); len(numbers) == count {
				c.startAfter(number)
				return numbers, nil
			}
		}
		if c.falling {
			c.end = segment * index.SegmentSize
		} else {
			c.first = (segment + 1) * index.SegmentSize
		}
	}
	return numbers, nil
}

func (c *cursor) matches(segment int, blocks map[string]index.Block) iter.Seq[int] {
	return func(yield func(int) bool) {
		for offset := range c.query.Match(blocks).Without(c.uncounted[segment]).Offsets(c.falling) {
			number := segment*index.SegmentSize + offset
			if number >= c.first && number < c.end && !yield(number) {
				return
			}
		}
	}
}

// blocksOf reads a segment's blocks, along with those of the segments that come next.
func (c *cursor) blocksOf(segment int) (map[string]index.Block, error) {
	if blocks, read := c.blocks[segment]; read {
		return blocks, nil
	}
	first, last := segment, segment+c.nextRead-1
	if c.falling {
		first, last = segment-c.nextRead+1, segment
	}
	shards := c.query.Shards(nil)
	slices.Sort(shards)
	c.blocks, c.nextRead = map[int]map[string]index.Block{}, segmentsPerRead
	for s := first; s <= last; s++ {
		c.blocks[s] = map[string]index.Block{}
	}
	rows, err := archivedb.ArchiveBlocks(c.r, slices.Compact(shards), first, last)
	for _, row := range rows {
		c.blocks[row.Segment][row.Shard] = row.Data
	}
	return c.blocks[segment], err
}

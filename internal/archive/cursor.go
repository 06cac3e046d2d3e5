package archive

import (
	"slices"

	"github.com/damiera/damiera/internal/archive/index"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

// Most searches fill their page from the first spans. The others read on in
// runs long enough to spare round trips, and short enough to bound memory.
const (
	spansInFirstRead = 2
	spansPerRead     = 16
)

// A cursor walks through the games that match a query.
type cursor struct {
	*Service
	r          storage.Reader
	query      index.All
	ranges     []index.Range
	uncounted  map[int]*index.Set // by volume
	spans      []span
	falling    bool
	first, end int // the numbers not yet passed
	nextRead   int // how many spans to read next
	found      map[span]index.Found
}

func (s *Service) newCursor(r storage.Reader, filter Filter, query index.All, falling bool) (*cursor, error) {
	state, err := archivedb.ReadArchiveState(r)
	if err != nil {
		return nil, err
	}
	c := &cursor{
		Service: s, r: r, query: query, ranges: query.Ranges(nil), spans: spansBelow(state.Indexed),
		falling: falling, end: state.Indexed, nextRead: spansInFirstRead,
	}
	if filter.FEN != "" {
		c.nextRead = spansPerRead // Nearly all positions are rare.
	}
	if filter.Collection == "" {
		c.uncounted, err = s.uncountedAt(r, state)
		return c, err
	}
	// In a collection every game counts, wherever else it is, until the collection is deleted.
	if _, err = archivedb.FindCollection(r, filter.Collection); fault.Is(err, "not_found") {
		c.spans, c.end, err = nil, 0, nil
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
	// A read comes up short if games were removed since the cursor began.
	for len(rows) < count {
		numbers, err := c.nextNumbers(count - len(rows))
		if err != nil {
			return nil, err
		} else if len(numbers) == 0 {
			break
		}
		found, err := archivedb.ArchiveGames(c.r, numbers, withPDN)
		if err != nil {
			return nil, err
		}
		slices.SortFunc(found, func(a, b *archivedb.ArchiveGame) int { return a.Number - b.Number })
		if c.falling {
			slices.Reverse(found)
		}
		rows = append(rows, found...)
	}
	return rows, nil
}

func (c *cursor) nextNumbers(count int) (numbers []int, err error) {
	for c.first < c.end && len(numbers) < count {
		next := c.first
		if c.falling {
			next = c.end - 1
		}
		at := slices.IndexFunc(c.spans, func(s span) bool { return next < s.end })
		found, err := c.foundIn(at)
		if err != nil {
			return nil, err
		}
		in := c.spans[at]
		if c.query.MayMatch(found) {
			numbers = c.appendMatches(numbers, count, in, found)
		}
		switch {
		case len(numbers) == count:
			c.startAfter(numbers[count-1])
		case c.falling:
			c.end = in.first
		default:
			c.first = in.end
		}
	}
	return numbers, nil
}

func (c *cursor) appendMatches(numbers []int, count int, in span, found index.Found) []int {
	var matches index.Set
	if matches.Add(c.query, found); matches.IsEmpty() {
		return numbers
	}
	matches.Remove(c.uncounted[in.volume()])
	for offset := range matches.Between(max(c.first, in.first)-in.base(), min(c.end, in.end)-in.base(), c.falling) {
		if numbers = append(numbers, in.base()+offset); len(numbers) == count {
			break
		}
	}
	return numbers
}

// foundIn reads the index of one of the spans, along with those that come next.
func (c *cursor) foundIn(at int) (found index.Found, err error) {
	if found, read := c.found[c.spans[at]]; read {
		return found, nil
	}
	run := c.spans[at:min(at+c.nextRead, len(c.spans))]
	if c.falling {
		run = c.spans[max(at+1-c.nextRead, 0) : at+1]
	}
	c.nextRead = spansPerRead
	c.found, err = c.readSpans(c.r, c.ranges, run)
	return c.found[c.spans[at]], err
}

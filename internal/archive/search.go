package archive

import (
	"context"
	"strconv"

	"github.com/damiera/damiera/internal/archive/index"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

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
	cursor, err := s.cursorOf(r, search)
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

func (s *Service) cursorOf(r storage.Reader, search Search) (*cursor, error) {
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
	return s.newCursor(r, search.Filter, query, search.Order != "oldest")
}

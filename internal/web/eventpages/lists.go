package eventpages

import (
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/ui"
)

const (
	// rowsPerPage is how many boards a page lists.
	rowsPerPage  = 100
	maxSoughtLen = 100
)

// Listed is the part of a list that the address asks for, by "q" and "cursor".
type Listed[T any] struct {
	paging.List[T]
	// Long says that the page offers a search, because it cannot hold the whole list or has been searched.
	Long bool
	// Sought is the text of that search.
	Sought string
}

// list cuts a page of size rows from those that are sought: by a row's number, or by beginnings of its words.
func list[T any](v *ui.Visit, all []T, size int, describe func(T) (number int, texts []string)) (l Listed[T], err error) {
	query := v.PageQuery()
	sought := strings.TrimSpace(query.Get("q"))
	if err := fault.CheckLine("q", sought, 0, maxSoughtLen); err != nil {
		return l, err
	}
	l.Long, l.Sought = len(all) > size || sought != "", sought
	if sought != "" {
		wanted, notNumber := strconv.Atoi(sought)
		typed := words.Of(sought)
		all = slices.DeleteFunc(slices.Clone(all), func(row T) bool {
			number, texts := describe(row)
			if notNumber == nil {
				return number != wanted
			}
			return !slices.ContainsFunc(texts, func(text string) bool { return beginWordsOf(typed, text) })
		})
	}
	l.List, err = paging.Slice(paging.Request{Limit: size, Cursor: query.Get("cursor")}, all)
	return l, err
}

func beginWordsOf(typed []string, text string) bool {
	own := words.Indexed(text)
	for _, beginning := range typed {
		if !slices.ContainsFunc(own, func(word string) bool { return strings.HasPrefix(word, beginning) }) {
			return false
		}
	}
	return true
}

// PairingsPerPage leaves room for the boards under each encounter of teams.
func (e EventPage) PairingsPerPage() int { return max(1, rowsPerPage/max(1, e.Plan.Boards)) }

// ListRows finds pairings by their board, or by the name of a player or a team. Only those on the page are made ready to show.
func ListRows(v *ui.Visit, e EventPage, all []*storage.Pairing) (Listed[events.Pairing], error) {
	rows, err := list(v, all, e.PairingsPerPage(), func(p *storage.Pairing) (int, []string) { return p.Board, e.namesIn(p) })
	shown := paging.List[events.Pairing]{Items: e.Snapshot.PairingViews(rows.Items), Next: rows.Next}
	return Listed[events.Pairing]{List: shown, Long: rows.Long, Sought: rows.Sought}, err
}

// ListPairings is ListRows for pairings that are ready, such as a draft's.
func ListPairings(v *ui.Visit, e EventPage, all []events.Pairing) (Listed[events.Pairing], error) {
	return list(v, all, e.PairingsPerPage(), func(p events.Pairing) (int, []string) {
		row := &storage.Pairing{MatchID: p.MatchID, FirstID: p.First.ID}
		if p.Second != nil {
			row.SecondID = p.Second.ID
		}
		return p.Board, e.namesIn(row)
	})
}

// namesIn names the two sides of a pairing, and the players of any boards under it.
func (e EventPage) namesIn(p *storage.Pairing) (names []string) {
	for _, seated := range append(e.Snapshot.BoardsOf(p), p) {
		for _, id := range []string{seated.FirstID, seated.SecondID} {
			if id != "" {
				names = append(names, e.Snapshot.Cards[id].Name)
			}
		}
	}
	return names
}

// turnTo is a page, counted from 0, of a list that begins again after its last.
func turnTo[T any](all []T, size, page int) (shown []T, pages int) {
	pages = max(1, (len(all)+size-1)/size)
	shown, _ = cutList(all[page%pages*size:], size)
	return shown, pages
}

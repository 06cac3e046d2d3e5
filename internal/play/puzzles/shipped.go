package puzzles

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"sync"

	"github.com/damiera/damiera/engine"
	tactics "github.com/damiera/damiera/engine/puzzles"
)

// One shipped puzzle in forSheets is kept for printing. A sheet gives its solutions away, so it is never rated.
const forSheets = 5

// entry is a puzzle with what is costly to work out again.
type entry struct {
	tactics.Puzzle
	id      string
	themes  []string
	printed bool
}

func newEntry(p tactics.Puzzle) *entry {
	e := &entry{Puzzle: p, id: p.Key(), themes: []string{}}
	for _, theme := range p.Themes() {
		e.themes = append(e.themes, string(theme))
	}
	return e
}

func (e *entry) variant() string { return e.Position.Variant().String() }

// has is true of every puzzle for the empty theme.
func (e *entry) has(theme string) bool { return theme == "" || slices.Contains(e.themes, theme) }

// positionAt returns the position after some plies of the solution.
func (e *entry) positionAt(ply int) engine.Position {
	position := e.Position
	for _, move := range e.Solution[:ply] {
		position = position.Play(move)
	}
	return position
}

// shelf is the shipped puzzles of a variant. Its lists are shuffled, alike on every server.
type shelf struct {
	byID           map[string]*entry
	rated, printed []*entry
}

// shelves has a func() *shelf for each variant that was asked for.
var shelves sync.Map

func shelfOf(v engine.Variant) *shelf {
	read, _ := shelves.LoadOrStore(v, sync.OnceValue(func() *shelf { return newShelf(tactics.Shipped(v)) }))
	return read.(func() *shelf)()
}

func newShelf(shipped []tactics.Puzzle) *shelf {
	s := &shelf{byID: make(map[string]*entry, len(shipped))}
	lots := make(map[*entry]uint64, len(shipped))
	for _, p := range shipped {
		e := newEntry(p)
		// The lot depends on the id alone, so no later release rates what an earlier one printed.
		s.byID[e.id], lots[e] = e, lot(e.id)
		if e.printed = lots[e]%forSheets == 0; e.printed {
			s.printed = append(s.printed, e)
		} else {
			s.rated = append(s.rated, e)
		}
	}
	byLot := func(a, b *entry) int { return cmp.Compare(lots[a], lots[b]) }
	slices.SortFunc(s.rated, byLot)
	slices.SortFunc(s.printed, byLot)
	return s
}

// lot is a number that looks drawn at random, and is always the same for a text.
func lot(text string) uint64 {
	hash := sha256.Sum256([]byte(text))
	return binary.BigEndian.Uint64(hash[:])
}

func findShipped(id string) *entry {
	for _, v := range engine.Variants() {
		if e := shelfOf(v).byID[id]; e != nil {
			return e
		}
	}
	return nil
}

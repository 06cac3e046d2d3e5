// Package openings holds the three-move openings from which a match may draw
// its first plies: 174 for each variant.
//
// The Italian ones are the tables A to D of the Federazione Italiana Dama. The
// English ones are the deck of the American Checker Federation, whose 156
// playable openings are "crossboard" plus "mailplay"; the rest are "barred".
// Both lists were taken from secondary sources, and neither federation has
// approved them.
package openings

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/damiera/damiera/engine"
)

// Opening is the first three plies of a game.
type Opening struct {
	// Number is the opening's place in its variant's list, from 1.
	Number int
	Moves  [3]engine.Move
}

// String writes the moves, separated by spaces.
func (o Opening) String() string {
	return fmt.Sprintf("%s %s %s", o.Moves[0], o.Moves[1], o.Moves[2])
}

// UnknownTableError is returned for a name that is not one of a variant's Tables.
type UnknownTableError struct {
	Variant engine.Variant
	Name    string
}

func (e *UnknownTableError) Error() string {
	if len(Tables(e.Variant)) == 0 {
		return e.Variant.String() + " has no opening tables"
	}
	return fmt.Sprintf("%s has no opening table %.40q: use %s",
		e.Variant, e.Name, strings.Join(Tables(e.Variant), ", "))
}

// Tables returns the names of a variant's tables or decks. It may have none.
func Tables(v engine.Variant) []string { return slices.Clone(books[v].tables) }

const barred = "barred"

// Select returns, by number and once each, the openings that are in any of the
// named tables. Case is ignored. With no names it returns every opening that
// is not barred. Any error is an [*UnknownTableError].
func Select(v engine.Variant, tables ...string) ([]Opening, error) {
	wanted := map[string]bool{}
	for _, name := range tables {
		known := Tables(v)
		i := slices.IndexFunc(known, func(table string) bool { return strings.EqualFold(table, name) })
		if i < 0 {
			return nil, &UnknownTableError{v, name}
		}
		wanted[known[i]] = true
	}
	isWanted := func(table string) bool { return wanted[table] || len(tables) == 0 && table != barred }
	var selected []Opening
	for _, e := range entries(v) {
		if slices.ContainsFunc(e.tables, isWanted) {
			selected = append(selected, e.Opening)
		}
	}
	return selected, nil
}

// ByNumber returns one opening, barred or not.
func ByNumber(v engine.Variant, number int) (Opening, bool) {
	list := entries(v)
	if number < 1 || number > len(list) {
		return Opening{}, false
	}
	return list[number-1].Opening, true
}

// TablesOf returns the names of the tables that list an opening.
func TablesOf(v engine.Variant, number int) []string {
	if _, ok := ByNumber(v, number); !ok {
		return nil
	}
	return slices.Clone(entries(v)[number-1].tables)
}

// Identify returns the opening of a game played from the starting position.
// The lists leave out move orders that transpose, so a game that reaches an
// opening's position by other moves has that opening too.
func Identify(v engine.Variant, moves []engine.Move) (Opening, bool) {
	if len(moves) < len(Opening{}.Moves) {
		return Opening{}, false
	}
	first, reached := [3]engine.Move(moves), v.Start()
	for _, m := range first {
		if !reached.IsLegal(m) {
			return Opening{}, false
		}
		reached = reached.Play(m)
	}
	list := entries(v)
	i := slices.IndexFunc(list, func(e entry) bool { return e.Moves == first })
	if i < 0 {
		i = slices.IndexFunc(list, func(e entry) bool { return e.reached == reached })
	}
	return ByNumber(v, i+1)
}

type entry struct {
	Opening
	reached engine.Position
	tables  []string
}

var (
	//go:embed italian.tsv
	italianText string
	//go:embed english.tsv
	englishText string

	books = map[engine.Variant]book{
		engine.Italian: newBook(engine.Italian, italianText, "A", "B", "C", "D"),
		engine.English: newBook(engine.English, englishText, "crossboard", "mailplay", barred),
	}
)

// book is a variant's openings, which are read when they are first needed.
type book struct {
	tables  []string
	entries func() []entry
}

func newBook(v engine.Variant, text string, tables ...string) book {
	return book{tables, sync.OnceValue(func() []entry { return mustParse(v, text) })}
}

func entries(v engine.Variant) []entry {
	if b, found := books[v]; found {
		return b.entries()
	}
	return nil
}

// mustParse reads an embedded list: a header, then number, moves and tables.
func mustParse(v engine.Variant, text string) []entry {
	var list []entry
	for i, line := range strings.Split(strings.TrimSpace(text), "\n")[1:] {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if fields[0] != strconv.Itoa(i+1) {
			panic("openings: out of order: " + line)
		}
		e := entry{Opening{Number: i + 1}, v.Start(), strings.Split(fields[2], ",")}
		for ply, notation := range strings.Fields(fields[1]) {
			m, err := e.reached.ParseMove(notation)
			if err != nil {
				panic("openings: " + line + ": " + err.Error())
			}
			e.Moves[ply], e.reached = m, e.reached.Play(m)
		}
		list = append(list, e)
	}
	return list
}

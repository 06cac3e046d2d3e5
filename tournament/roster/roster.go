// Package roster reads a list of entrants from an .xlsx workbook, CSV or pasted
// text, as spreadsheets really save it.
//
// The text may be UTF-8, UTF-16 or Windows-1252, with any line ending, and its
// cells separated by tabs, semicolons, commas or bars. A header row, in Italian
// or English and in any case, says which columns hold the name (or surname and
// first name), club, rating, account, card, category and year or date of birth.
// Without a header, the columns of text are the name, club and account, in that
// order, and a column of numbers is the rating. Titles, totals and blank rows are left out.
//
// A roster of teams also has columns for the team, the board and the captain; see [Choices.Teams].
//
// [Read] says how it took each column and line and what it was unsure of, and
// takes the [Choices] of someone who knows better.
package roster

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/internal/platform/textenc"
)

// Limits of a roster.
const (
	MaxBytes = 1 << 20
	// MaxUnpacked is the most bytes in the parts of a workbook.
	MaxUnpacked = 16 << 20
	MaxRows     = 5000
	MaxColumns  = 256
	// MaxText is the most characters in a name, a club or an account.
	MaxText   = 100
	MaxRating = 9999
)

// Reasons for refusing a whole file.
var (
	ErrTooLarge    = errors.New("the roster is over 1 MB or 5,000 rows")
	ErrNotText     = errors.New("the roster is neither text nor an .xlsx workbook")
	ErrEmpty       = errors.New("the roster names nobody")
	ErrNoNameField = errors.New("the roster's header has no column of names")
	ErrTeamsAcross = errors.New("the roster has a team's players side by side, not one on each line")

	ErrUnpackedTooLarge = errors.New("the workbook unpacks to over 16 MB")
	ErrTooWide          = errors.New("the roster has over 256 columns")
	ErrOldExcel         = fmt.Errorf("%w: it is an .xls or another old Office file", ErrNotText)
	ErrOpenDocument     = fmt.Errorf("%w: it is an .ods or another OpenDocument file", ErrNotText)
	ErrEncrypted        = fmt.Errorf("%w: it has a password", ErrNotText)
	ErrBadWorkbook      = fmt.Errorf("%w: it is damaged, or another kind of ZIP file", ErrNotText)
)

// A Doubt is the stable key of why a column or a line may have been taken wrongly.
type Doubt string

// The doubts about a column.
const (
	UnusedColumn  Doubt = "unused_column"
	UnsureHeading Doubt = "unsure_heading"
	NoHeading     Doubt = "no_heading"
)

// The doubts about a line. The first four leave it out.
const (
	Header Doubt = "header"
	// Title is also a section's name or a note.
	Title Doubt = "title"
	Total Doubt = "total"
	// TeamName is a line that only names the team of the lines below it.
	TeamName Doubt = "team_name"
	// LoneCell is a line of one cell among lines of several.
	LoneCell  Doubt = "lone_cell"
	LikeTitle Doubt = "like_title"
	// NumberInName is a name that ends in what may be a rating.
	NumberInName Doubt = "number_in_name"
	LikeHeader   Doubt = "like_header"
	HiddenLine   Doubt = "hidden_line"
	// SeveralLines has a quoted cell that may have swallowed the lines after it.
	SeveralLines Doubt = "several_lines"
)

// Choices correct how a file is read. The zero value corrects nothing.
type Choices struct {
	// Sheet is a sheet of a workbook, by name.
	Sheet string
	// Columns are the fields of all the columns, from the first. Any beyond them are ignored.
	Columns []Field
	// Skip and Keep are lines to leave out and to take for entrants, by number. Skip prevails.
	Skip, Keep []int
	// Teams reads a roster of teams, with the [TeamFields]. Otherwise a team is taken for a club.
	Teams bool
}

// A ChoiceError is a choice that does not fit the file.
type ChoiceError struct {
	// Choice is "sheet", "columns", "skip" or "keep".
	Choice, Value string
}

func (e *ChoiceError) Error() string {
	return fmt.Sprintf("%s: %q does not fit the roster", e.Choice, e.Value)
}

// A Roster is a file as it was read.
type Roster struct {
	// Sheet is the one of a workbook's visible Sheets that was read.
	Sheet   string
	Sheets  []string
	Columns []Column
	Lines   []Line
	// Dropped are the columns that [ReadEntrants] did without.
	Dropped []DroppedColumn
}

// A Column is how one column was taken.
type Column struct {
	Heading string
	// Samples are its first cells.
	Samples []string
	Field   Field
	Doubt   Doubt
}

// A Line is an entrant or, if it is left out, something else.
type Line struct {
	// Row holds only the line's number if it is left out.
	Row
	// Cells are the beginning of the line, fit to be shown.
	Cells   string
	LeftOut bool
	// Doubt is what the reader made of the line, and Chosen whether the Choices settled it.
	Doubt  Doubt
	Chosen bool
}

// Rows returns the entrants, the bad ones included.
func (r Roster) Rows() (rows []Row) {
	for _, line := range r.Lines {
		if !line.LeftOut {
			rows = append(rows, line.Row)
		}
	}
	return rows
}

// Parse returns every row of a roster as [ReadEntrants] takes it, the bad ones included.
func Parse(data []byte) ([]Row, error) {
	roster, err := ReadEntrants(data, Choices{}, func(row Row) Problem { return row.Problem })
	if err != nil {
		return nil, err
	}
	return roster.Rows(), nil
}

// Read reads a roster. With [ErrNoNameField] or [ErrEmpty] it also returns what
// it saw, so that other choices can be made.
func Read(data []byte, choices Choices) (Roster, error) {
	return ReadEntrants(data, choices, func(Row) Problem { return "" })
}

// ReadEntrants is Read for an event. Unless the columns are chosen, it does without one
// that an entry does not need, such as the cards, if problemOf finds a cell of it at fault.
func ReadEntrants(data []byte, choices Choices, problemOf func(Row) Problem) (roster Roster, err error) {
	t, err := open(data, choices.Sheet, &roster)
	if err != nil {
		return Roster{}, err
	}
	kept, err := choices.lines(t.records)
	if err != nil {
		return Roster{}, err
	}
	if t.ofTeams = choices.Teams; t.ofTeams && t.teamsRunAcross() {
		return Roster{}, ErrTeamsAcross
	}
	body := roster.takeLines(t, kept)
	if len(body) > MaxRows || len(t.records) == maxRecords {
		return Roster{}, ErrTooLarge
	}
	roster.Columns = t.columns(body, choices.Columns)
	for i, field := range choices.Columns {
		if field != "" && field != Ignored && (i >= len(roster.Columns) || !slices.Contains(choices.Fields(), field)) {
			return Roster{}, &ChoiceError{"columns", shorten(string(field))}
		}
	}
	if t.ofTeams {
		t.teams = t.findTeams(roster.Columns)
		body = roster.takeLines(t, kept)
	}
	roster.fillRows(t, body)
	for len(choices.Columns) == 0 && roster.dropColumn(problemOf) {
		roster.fillRows(t, body)
	}
	switch {
	case len(body) == 0:
		return roster, ErrEmpty
	case !slices.ContainsFunc(roster.Columns, func(c Column) bool { return c.Field == NameField || c.Field == AccountField }):
		return roster, ErrNoNameField
	}
	return roster, nil
}

// takeLines tells the entrants' lines from the rest, and returns their records.
func (r *Roster) takeLines(t table, kept map[int]bool) (body []record) {
	r.Lines = nil
	for i, rec := range t.records {
		if isRule(rec) {
			continue
		}
		line := Line{Row: Row{Line: rec.line}, Cells: shorten(oneLine(strings.Join(rec.filled(), " · "))), Doubt: t.furniture(i)}
		keep, chosen := kept[rec.line]
		if line.Chosen, line.LeftOut = chosen, !keep && (chosen || line.Doubt != ""); !line.LeftOut {
			body = append(body, rec)
		}
		r.Lines = append(r.Lines, line)
	}
	return body
}

func open(data []byte, sheet string, roster *Roster) (table, error) {
	if len(data) > MaxBytes {
		return table{}, ErrTooLarge
	}
	if bytes.HasPrefix(data, []byte(zipMagic)) {
		return readWorkbook(data, sheet, roster)
	}
	if err := refuseDocument(data); err != nil {
		return table{}, err
	}
	text := textenc.Decode(data)
	if strings.ContainsRune(text, 0) {
		return table{}, ErrNotText
	}
	t := readText(text)
	if slices.ContainsFunc(t.records, func(r record) bool { return len(r.cells) > MaxColumns }) {
		return table{}, ErrTooWide
	}
	return t, nil
}

// lines returns whether each line that was chosen is kept.
func (c Choices) lines(records []record) (map[int]bool, error) {
	kept := map[int]bool{}
	for _, choice := range []string{"keep", "skip"} {
		for _, line := range map[string][]int{"keep": c.Keep, "skip": c.Skip}[choice] {
			if _, exists := slices.BinarySearchFunc(records, line, func(r record, line int) int { return r.line - line }); !exists {
				return nil, &ChoiceError{choice, strconv.Itoa(line)}
			}
			kept[line] = choice == "keep"
		}
	}
	return kept, nil
}

// fillRows reads the lines that are not left out, whose records are the body.
func (r *Roster) fillRows(t table, body []record) {
	seen := map[identity]bool{}
	fullLines := !t.commaInNames && !t.teams.namedOnce && 2*count(body, hasSeveralCells) >= len(body)
	for i := range r.Lines {
		line := &r.Lines[i]
		if line.LeftOut {
			continue
		}
		line.Row = t.row(body[0], r.Columns)
		if line.Doubt == "" {
			line.Doubt = t.doubt(body[0], line.Name, fullLines)
		}
		for _, known := range line.identities() {
			if seen[known] && known.card != "" {
				line.refuse(DuplicateCard, line.Card)
			} else if seen[known] {
				line.refuse(Duplicate, strings.Join(slices.DeleteFunc([]string{line.Name, line.Account}, isBlank), ", "))
			}
			seen[known] = true
		}
		body = body[1:]
	}
	if t.ofTeams {
		r.checkTeams()
	}
}

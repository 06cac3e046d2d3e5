// Package lists reads a file of people, an event's roster or a club's members, and finds who in it is known already.
package lists

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/tournament/roster"
)

// RosterFile is a roster, with its sender's corrections to how it is read.
type RosterFile struct {
	Data    []byte
	Choices roster.Choices
	// Language is that of the warnings.
	Language i18n.Language
}

// Warning is something in a file that its sender should check.
type Warning struct {
	Code    string `json:"code"`
	Message string `json:"message" doc:"In the language of Accept-Language."`
	Line    int    `json:"line,omitempty" doc:"From 1."`
	Column  int    `json:"column,omitempty" doc:"From 1."`
}

// RosterReading is how a roster's file was taken.
type RosterReading struct {
	Sheet    string          `json:"sheet,omitempty" doc:"The sheet of a workbook that was read."`
	Sheets   []string        `json:"sheets,omitempty"`
	Columns  []RosterColumn  `json:"columns"`
	LeftOut  []RosterLeftOut `json:"left_out" doc:"The lines that are not taken for entrants."`
	Warnings []Warning       `json:"warnings" doc:"Every column and line of which the reader was unsure. None stops the import."`
}

// RosterColumn is how one column was taken.
type RosterColumn struct {
	Column  int          `json:"column" doc:"From 1."`
	Heading string       `json:"heading,omitempty"`
	Field   roster.Field `json:"field" enum:"name,club,rating,second_rating,account,card,category,birth_year,ignored,team,board,captain"`
	Samples []string     `json:"samples,omitempty" doc:"Its first cells."`
}

// Letter is the column's name in a spreadsheet.
func (c RosterColumn) Letter() (letters string) {
	for n := c.Column; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	return letters
}

// RosterLeftOut is a line that is no entrant.
type RosterLeftOut struct {
	Line   int    `json:"line"`
	Text   string `json:"text"`
	Reason string `json:"reason" enum:"header,title,total,skipped,team_name"`
}

// Read returns the file's rows, with the problems that they have by themselves. Columns of the unused
// fields are ignored. A file in which it finds no names is refused, but its reading is returned too.
func (f RosterFile) Read(now instant.Wall, unused ...roster.Field) (RosterPreview, error) {
	read, err := roster.Read(f.Data, f.Choices)
	return f.preview(read, err, now, unused)
}

// ReadEntrants is Read for an event. Unless the organiser has chosen the columns, cards, categories,
// birth years or captains that cannot be read are left out with a warning, and stop nobody's entry.
func (f RosterFile) ReadEntrants(now instant.Wall) (RosterPreview, error) {
	read, err := roster.ReadEntrants(f.Data, f.Choices, func(row roster.Row) roster.Problem { return roster.Problem(rowOf(row, now).Problem) })
	return f.preview(read, err, now, nil)
}

func (f RosterFile) preview(read roster.Roster, err error, now instant.Wall, unused []roster.Field) (RosterPreview, error) {
	reading := RosterReading{
		Sheet: read.Sheet, Sheets: read.Sheets, Columns: []RosterColumn{}, LeftOut: []RosterLeftOut{}, Warnings: []Warning{},
	}
	warn := func(w Warning, args ...any) {
		w.Message = f.Language.T("roster.warning."+w.Code, args...)
		reading.Warnings = append(reading.Warnings, w)
	}
	if len(read.Sheets) > 1 && f.Choices.Sheet == "" {
		warn(Warning{Code: "other_sheets"}, "Sheet", read.Sheet)
	}
	for i, c := range read.Columns {
		if slices.Contains(unused, c.Field) {
			c.Field, c.Doubt = roster.Ignored, roster.UnusedColumn
		}
		column := RosterColumn{i + 1, c.Heading, c.Field, c.Samples}
		reading.Columns = append(reading.Columns, column)
		if c.Doubt != "" {
			warn(Warning{Code: string(c.Doubt), Column: column.Column}, "Column", column.Letter(),
				"Text", cmp.Or(c.Heading, strings.Join(c.Samples, ", ")), "Field", f.Language.T("roster.field."+string(c.Field)))
		}
	}
	for _, line := range read.Lines {
		if line.LeftOut {
			reason := "skipped"
			if line.Doubt != "" {
				reason = string(line.Doubt)
			}
			reading.LeftOut = append(reading.LeftOut, RosterLeftOut{line.Line, line.Cells, reason})
		}
		if line.Doubt != "" && line.Doubt != roster.Header && line.Doubt != roster.TeamName && !line.Chosen {
			warn(Warning{Code: string(line.Doubt), Line: line.Line}, "Line", line.Line, "Text", line.Cells)
		}
	}
	for _, dropped := range read.Dropped {
		column := reading.Columns[dropped.Column]
		warn(Warning{Code: "unreadable_column", Line: dropped.Cause.Line, Column: column.Column},
			"Column", column.Letter(), "Cause", rowOf(dropped.Cause, now))
	}
	preview := RosterPreview{RosterReading: reading}
	if err != nil {
		return preview, rosterFault(err)
	}
	for _, row := range read.Rows() {
		preview.Rows = append(preview.Rows, rowOf(row, now))
	}
	return preview, nil
}

// A rosterRefusal is the code of an error, and the key of its text if that is more precise.
type rosterRefusal struct {
	err       error
	code, key string
}

var rosterRefusals = []rosterRefusal{
	{roster.ErrUnpackedTooLarge, "roster_too_large", "roster.file.unpacked"},
	{roster.ErrTooWide, "roster_too_large", "roster.file.wide"},
	{roster.ErrTooLarge, "roster_too_large", ""},
	{roster.ErrOldExcel, "roster_not_text", "roster.file.xls"},
	{roster.ErrOpenDocument, "roster_not_text", "roster.file.ods"},
	{roster.ErrEncrypted, "roster_not_text", "roster.file.encrypted"},
	{roster.ErrBadWorkbook, "roster_not_text", "roster.file.damaged"},
	{roster.ErrNotText, "roster_not_text", ""},
	{roster.ErrNoNameField, "roster_without_names", ""},
	{roster.ErrTeamsAcross, "roster_without_names", "roster.file.teams_across"},
	{roster.ErrEmpty, "roster_empty", ""},
}

func rosterFault(err error) error {
	if bad, ok := errors.AsType[*roster.ChoiceError](err); ok {
		refusal := fault.Invalid(bad.Choice, "bad_roster_choice", "Text", bad.Value)
		refusal.Key = "roster.choice." + bad.Choice
		return refusal
	}
	at := slices.IndexFunc(rosterRefusals, func(r rosterRefusal) bool { return errors.Is(err, r.err) })
	if at < 0 {
		return err
	}
	refusal := fault.Invalid("roster", rosterRefusals[at].code,
		"Max", roster.MaxRows, "Columns", roster.MaxColumns, "Unpacked", roster.MaxUnpacked>>20)
	refusal.Key = rosterRefusals[at].key
	return refusal
}

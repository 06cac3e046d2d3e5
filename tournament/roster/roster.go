// Package roster reads a list of entrants from CSV or pasted text, as
// spreadsheets really save it.
//
// The text may be UTF-8, UTF-16 or Windows-1252, with any line ending, and its
// cells separated by tabs, semicolons, commas or bars. A header row, in Italian
// or English and in any case, says which columns hold the name (or surname and
// first name), club, rating and account; other columns and anything above the
// header are ignored. Without a header, the columns of text are the name, club
// and account, in that order, and a column of numbers after the name is the
// rating. Blank rows are skipped.
package roster

import (
	"bytes"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/damiera/damiera/internal/textenc"
)

// Limits of a roster.
const (
	MaxBytes = 1 << 20
	MaxRows  = 5000
	// MaxText is the most characters in a name, a club or an account.
	MaxText   = 100
	MaxRating = 9999
)

// Reasons for refusing a whole file.
var (
	ErrTooLarge    = errors.New("the roster is over 1 MB or 5,000 rows")
	ErrNotText     = errors.New("the roster is not text: save it as CSV")
	ErrEmpty       = errors.New("the roster names nobody")
	ErrNoNameField = errors.New("the roster's header has no column of names")
)

// Row is one entrant.
type Row struct {
	// Line is where the row begins in the file, from 1.
	Line                int
	Name, Club, Account string
	// Rating is 0 for the unrated.
	Rating int
	// Problem, unless empty, is why the row cannot be used, and Text the cell at fault.
	Problem Problem
	Text    string
}

// Problem is the stable key of what is wrong with a row.
type Problem string

// The problems.
const (
	NoName        Problem = "no_name"
	BadRating     Problem = "bad_rating"
	TooLong       Problem = "too_long"
	BadCharacters Problem = "bad_characters"
	// UnclosedQuote is a cell that runs over several lines.
	UnclosedQuote Problem = "unclosed_quote"
	// ExtraCells is a row longer than the header, as an unquoted separator makes it.
	ExtraCells Problem = "extra_cells"
	// Duplicate repeats an earlier row's account, or its name and club.
	Duplicate Problem = "duplicate"
)

// Parse returns every row of a roster, the bad ones included.
func Parse(data []byte) ([]Row, error) {
	if len(data) > MaxBytes {
		return nil, ErrTooLarge
	}
	text := textenc.Decode(data)
	if isDocument(data) || strings.ContainsRune(text, 0) {
		return nil, ErrNotText
	}
	layout, records, err := findLayout(text)
	switch {
	case err != nil:
		return nil, err
	case len(records) > MaxRows:
		return nil, ErrTooLarge
	}
	var rows []Row
	seen := map[[3]string]bool{}
	for _, record := range records {
		if layout.isFurniture(record) {
			continue
		}
		row := layout.row(record)
		key := [3]string{strings.ToLower(row.Account)}
		if row.Account == "" {
			key = [3]string{"", strings.ToLower(row.Name), strings.ToLower(row.Club)}
		}
		if seen[key] {
			row.refuse(Duplicate, strings.Join(slices.DeleteFunc([]string{row.Name, row.Account}, isBlank), ", "))
		}
		seen[key] = true
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		return nil, ErrEmpty
	}
	return rows, nil
}

// isDocument recognises the formats in which a roster is saved by mistake.
func isDocument(data []byte) bool {
	return slices.ContainsFunc([]string{"PK\x03\x04", "\xd0\xcf\x11\xe0", "%PDF-", `{\rtf`, "<?xml", "<html", "<!DOCTYPE"},
		func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) })
}

func (l layout) row(r record) Row {
	row := Row{Line: r.line}
	text := func(columns ...int) string {
		var parts []string
		for _, column := range columns {
			parts = append(parts, r.cell(column))
		}
		return row.check(strings.Join(parts, " "))
	}
	if l.width > 0 && len(r.cells) > l.width {
		row.refuse(ExtraCells, r.cells[len(r.cells)-1])
	}
	row.Name, row.Club = text(l.names...), text(l.club)
	row.Account = strings.TrimPrefix(text(l.account), "@")
	if row.Name == "" && row.Account == "" {
		row.refuse(NoName, "")
	}
	var ok bool
	if row.Rating, ok = parseRating(r.cell(l.rating)); !ok {
		row.refuse(BadRating, r.cell(l.rating))
	}
	return row
}

// refuse keeps a row's first problem.
func (row *Row) refuse(problem Problem, text string) {
	if row.Problem == "" {
		row.Problem, row.Text = problem, shorten(text)
	}
}

// check returns a cell as one tidy line.
func (row *Row) check(cell string) string {
	text := norm.NFC.String(strings.Join(strings.Fields(cell), " "))
	switch {
	case strings.Contains(cell, "\n"):
		row.refuse(UnclosedQuote, text)
	case utf8.RuneCountInString(text) > MaxText:
		row.refuse(TooLong, text)
	case strings.ContainsFunc(text, isUnprintable):
		row.refuse(BadCharacters, text)
	}
	return shorten(text)
}

func isUnprintable(r rune) bool {
	return unicode.IsControl(r) || r == utf8.RuneError || unicode.Is(unicode.Bidi_Control, r)
}

// shorten makes any text fit to be shown.
func shorten(text string) string {
	runes := []rune(text)
	runes = runes[:min(len(runes), MaxText)]
	for i, r := range runes {
		if isUnprintable(r) {
			runes[i] = '?'
		}
	}
	return string(runes)
}

// No rating is below 10, so a separator before three digits groups thousands.
var ratingPattern = regexp.MustCompile(`^\+?(?:(\d)[.,' ’\x{a0}\x{202f}](\d{3})|(\d+))(?:[.,](\d+))?$`)

var unrated = []string{"", "nc", "na", "nd", "sv", "none", "null", "unrated", "nonclassificato", "senzapunteggio"}

var scientificPattern = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+?\d+$`)

func parseRating(cell string) (rating int, ok bool) {
	number := strings.Replace(cell, ",", ".", 1)
	if parts := ratingPattern.FindStringSubmatch(cell); parts != nil {
		number = parts[1] + parts[2] + parts[3] + "." + parts[4] + "0"
	} else if !scientificPattern.MatchString(cell) {
		return 0, slices.Contains(unrated, fold(cell))
	}
	value, err := strconv.ParseFloat(number, 64)
	if err != nil || math.Round(value) > MaxRating {
		return 0, false
	}
	return int(math.Round(value)), true
}

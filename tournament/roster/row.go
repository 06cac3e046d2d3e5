package roster

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/damiera/damiera/internal/platform/textenc"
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
	// FirstName is the part of Name that is one, if the file tells.
	FirstName      string
	Card, Category string
	// BirthYear is 0 if it is not given.
	BirthYear int
	// Membership is filled in only in a roster of teams.
	Membership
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
	// Duplicate repeats an earlier row's account or, without a card, its name, club and year of birth.
	Duplicate     Problem = "duplicate"
	DuplicateCard Problem = "duplicate_card"
	// RoundedCard is a number such as 1.2E+11, whose digits a spreadsheet has lost.
	RoundedCard  Problem = "rounded_card"
	BadBirthYear Problem = "bad_birth_year"
	// LongCard and LongCategory are for a caller of [ReadEntrants] that keeps less than [MaxText] of them.
	LongCard     Problem = "long_card"
	LongCategory Problem = "long_category"
)

// listMark is the number or the bullet of a list pasted from a document.
var listMark = regexp.MustCompile(`^(?:\d+[.)]|[-*•])\s+`)

func (t table) row(r record, columns []Column) Row {
	row := Row{Line: r.line}
	if t.ofTeams {
		r = row.takeMarks(r, columns)
	}
	cellsOf := func(field Field) (cells []string) {
		for i, cell := range r.cells {
			if columns[i].Field == field && !isBlank(cell) {
				cells = append(cells, cell)
			}
		}
		return cells
	}
	last := len(r.cells) - 1
	if width := t.header().width; width > 0 && last >= width && columns[last].Field == Ignored {
		row.refuse(ExtraCells, r.cells[last])
	}
	between := " "
	if t.commaInNames {
		between = ", "
	}
	name := strings.Join(cellsOf(NameField), between)
	if !t.headed() {
		name = listMark.ReplaceAllString(name, "")
	}
	row.Name = row.check(name)
	row.Club = row.check(cmp.Or(cellsOf(ClubField)...))
	row.Account = strings.TrimPrefix(row.check(cmp.Or(cellsOf(AccountField)...)), "@")
	if row.Name == "" && row.Account == "" {
		row.refuse(NoName, "")
	}
	row.FirstName = shorten(t.firstNameIn(r, columns, row.Name))
	row.readCard(cmp.Or(cellsOf(CardField)...))
	if category := row.check(cmp.Or(cellsOf(CategoryField)...)); fold(category) != "" {
		row.Category = category
	}
	t.readYear(&row, cmp.Or(cellsOf(BirthYearField)...))
	for _, cell := range append(cellsOf(RatingField), cellsOf(SecondRatingField)...) {
		var ok bool
		if row.Rating, ok = parseRating(cell); !ok {
			row.refuse(BadRating, cell)
		}
		if row.Rating != 0 {
			break
		}
	}
	if t.ofTeams {
		row.readMembership(t.teams.of[r.line], cmp.Or(cellsOf(BoardField)...), cmp.Or(cellsOf(CaptainField)...))
	}
	return row
}

type identity struct {
	account, card, name, club string
	birthYear                 int
}

// identities tell a row's person from any other. Two rows that share one are of one entrant.
func (row *Row) identities() (all []identity) {
	if row.Account != "" {
		all = append(all, identity{account: strings.ToLower(row.Account)})
	}
	if row.Card != "" {
		all = append(all, identity{card: CardKey(row.Card)})
	}
	if all == nil {
		all = append(all, identity{name: strings.ToLower(row.Name), club: strings.ToLower(row.Club), birthYear: row.BirthYear})
	}
	return all
}

func tidy(cell string) string { return norm.NFC.String(oneLine(cell)) }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// refuse keeps a row's first problem.
func (row *Row) refuse(problem Problem, text string) {
	if row.Problem == "" {
		row.Problem, row.Text = problem, shorten(text)
	}
}

// check returns a cell as one tidy line.
func (row *Row) check(cell string) string {
	text := tidy(cell)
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
var ratingPattern = regexp.MustCompile(`^'?\+?(?:(\d)[.,' ’\x{a0}\x{202f}](\d{3})|(\d+))([.,]\d+)?$`)

var unrated = []string{"", "nc", "na", "nd", "sv", "none", "null", "unrated", "nonclassificato", "senzapunteggio"}

var scientificPattern = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+?\d+$`)

func parseRating(cell string) (int, bool) {
	number := cell
	if parts := ratingPattern.FindStringSubmatch(cell); parts != nil {
		number = strings.Join(parts[1:], "")
	} else if !scientificPattern.MatchString(cell) {
		return 0, slices.Contains(unrated, fold(cell))
	}
	value, err := textenc.ParseDecimal(number)
	if err != nil || math.Round(value) > MaxRating {
		return 0, false
	}
	return int(math.Round(value)), true
}

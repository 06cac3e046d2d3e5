package roster

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// headerWithin is how many rows of titles may come before the header.
const headerWithin = 20

// A table is the records of a text or of a sheet.
type table struct {
	records []record
	// headings are those of the header, which is records[headerAt]. Without one they are nil.
	headings []meaning
	headerAt int
	// commaInNames marks lines such as "Rossi, Mario", whose two cells are probably one name.
	commaInNames bool
	// dayZero is that from which a workbook counts its dates. A text has none.
	dayZero time.Time
	// ofTeams marks a roster of teams, whose teams are known once its columns are.
	ofTeams bool
	teams   teamLines
}

// newTable finds the header. A row further down replaces it only by having the
// names, or more cells and more headings, as a header does under a title.
func newTable(records []record) table {
	t, top := table{records: records}, records[:min(len(records), 2*headerWithin)]
	for i, r := range records[:min(len(records), headerWithin)] {
		candidate := table{records: records, headerAt: i, headings: headingsOf(r, slices.Concat(top[:i], top[i+1:]), top[i+1:])}
		wider := !t.headed() || len(r.filled()) > len(t.header().filled())
		if wider && candidate.strength() > t.strength() || candidate.named() && !t.named() {
			t = candidate
		}
	}
	return t
}

func (t table) headed() bool { return t.headings != nil }

// named reports whether the header has a column of names or of accounts.
func (t table) named() bool {
	return slices.ContainsFunc(t.headings, func(m meaning) bool { return m.field() == NameField || m.field() == AccountField })
}

func (t table) header() record {
	if !t.headed() {
		return record{}
	}
	return t.records[t.headerAt]
}

// strength is 0 without a header, and grows with its known headings and then with its width.
func (t table) strength() int {
	return count(t.headings, meaning.sure)*(MaxColumns+1) + len(t.headings)
}

// headingsOf reads a record as a header among the first others, or returns nil if it is none.
func headingsOf(r record, others, below []record) []meaning {
	if len(r.cells) > MaxColumns {
		return nil
	}
	headings := make([]meaning, len(r.cells))
	sure, telling := 0, false
	for i, cell := range r.cells {
		// A word that fills its column, such as "Atleta" for a role, heads nothing.
		repeated := func(b record) bool { return b.cell(i) == cell && !slices.Equal(b.cells, r.cells) }
		if m := meaningOf(cell); m != 0 && (m&^(person|club) != 0 || !most(others, repeated)) {
			headings[i] = m
		}
		if m := headings[i]; m.sure() {
			sure++
			telling = telling || !m.has(card|category|birth) && m.field() != ClubField
		}
	}
	switch {
	case sure > 1:
	case !telling || slices.ContainsFunc(r.cells, isNumber):
		return nil
	case !hasSeveralCells(r) && most(below, hasSeveralCells):
		return nil // a title, such as "Players"
	}
	return headings
}

func isNumber(cell string) bool { return ratingPattern.MatchString(strings.TrimRight(cell, ".)°")) }

// isRowNumber reports whether a cell is a small number, as of a row or in the name "Player 1".
func isRowNumber(cell string) bool { return isNumber(cell) && len(strings.TrimRight(cell, ".)°")) < 4 }

// A tally says what the cells of a column are.
type tally struct {
	filled, numbers, words, addresses, years int
	first                                    string
	varied                                   bool
}

func (c tally) numeric() bool { return c.numbers > 0 && c.numbers >= c.words }

// countsRows reports whether a column is 1, 2, 3 and so on, or places in a ranking.
func (c tally) countsRows() bool { return c.numeric() && strings.TrimRight(c.first, ".)°") == "1" }

// columns describes the columns, from the records that look like entrants.
func (t table) columns(body []record, chosen []Field) []Column {
	width := 0
	for _, r := range t.records {
		width = max(width, len(r.cells))
	}
	columns, tallies := make([]Column, width), make([]tally, width)
	for _, r := range body {
		for i, cell := range r.cells {
			if !isBlank(cell) {
				tallies[i].add(cell)
				columns[i].addSample(cell)
			}
		}
	}
	fields := positionalFields(tallies, t.commaInNames)
	if t.headed() {
		fields = headedFields(t.usableHeadings(tallies))
	} else if i := slices.Index(fields, AccountField); i >= 0 && tallies[i].filled > 2 && 2*distinct(body, i) <= tallies[i].filled {
		fields[i] = Ignored // Text that mostly repeats is remarks.
	}
	if t.ofTeams {
		t.placeTeamFields(fields, body)
	}
	several := count(tallies, func(c tally) bool { return c.filled > 0 }) > 1
	for i := range columns {
		c := &columns[i]
		c.Heading, c.Field = shorten(oneLine(t.header().cell(i))), Ignored
		if len(chosen) > 0 {
			if i < len(chosen) {
				c.Field = cmp.Or(chosen[i], Ignored)
			}
			continue
		}
		if i < len(fields) {
			c.Field = fields[i]
		}
		switch {
		case tallies[i].filled == 0 || c.Field == Ignored && i == 0 && tallies[i].countsRows():
		case c.Field == Ignored:
			c.Doubt = UnusedColumn
		case !t.headed() && several:
			c.Doubt = NoHeading
		case t.headed() && !t.headings[i].sure() && t.teamField(i) == "":
			c.Doubt = UnsureHeading
		}
	}
	return columns
}

func (c *tally) add(cell string) {
	c.filled, c.first = c.filled+1, cmp.Or(c.first, cell)
	c.varied = c.varied || cell != c.first
	if isNumber(cell) {
		c.numbers++
	} else if _, unrated := parseRating(cell); !unrated {
		c.words++
	}
	if year, ok := parseYear(cell); ok && year != 0 {
		c.years++
	}
	if strings.Index(cell, "@") > 0 {
		c.addresses++
	}
}

func (c *Column) addSample(cell string) {
	const samples = 3
	if len(c.Samples) < samples {
		c.Samples = append(c.Samples, shorten(oneLine(cell)))
	}
}

// usableHeadings passes over what web forms add of their own: a "Username" that
// holds addresses, and an empty "Name" beside the question that asks for it.
func (t table) usableHeadings(tallies []tally) []meaning {
	headings := slices.Clone(t.headings)
	var filled []Field
	for i, m := range headings {
		if 2*tallies[i].addresses > tallies[i].filled && m.field() == AccountField || t.teamField(i) != "" {
			headings[i] = 0
		} else if m == birth|unknown && (2*tallies[i].years <= tallies[i].filled || tallies[i].filled > 1 && !tallies[i].varied) {
			headings[i] = 0 // Such a "Year" is that of a school, or of a subscription.
		} else if tallies[i].filled > 0 {
			filled = append(filled, m.field())
		}
	}
	for i, m := range headings {
		if tallies[i].filled == 0 && m.field() == NameField && slices.Contains(filled, NameField) {
			headings[i] = 0
		}
	}
	return headings
}

// positionalFields takes the columns of text for the name, club and account, and
// the first of numbers for the rating, unless it comes before the name and could count the rows.
func positionalFields(tallies []tally, commaInNames bool) []Field {
	fields := slices.Repeat([]Field{Ignored}, len(tallies))
	texts := []Field{NameField, ClubField, AccountField}
	if commaInNames {
		texts = []Field{NameField, NameField}
	}
	ratingAt := -1
	for i, c := range tallies {
		named := slices.Contains(fields, NameField)
		switch {
		case c.numeric() && named && (ratingAt < 0 || ratingAt < slices.Index(fields, NameField)),
			c.numeric() && ratingAt < 0 && !isRowNumber(c.first):
			ratingAt = i
		case c.numeric():
		case len(texts) > 0 && (c.words > 0 || c.filled == 0 && texts[0] == ClubField && ratingAt < 0):
			fields[i], texts = texts[0], texts[1:]
		}
	}
	if ratingAt >= 0 {
		fields[ratingAt] = RatingField
	}
	return fields
}

package classes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/tournament/roster"
)

// NameOrder says where the first name is, in a list that has no column for it.
type NameOrder string

// The orders.
const (
	FirstNameFirst NameOrder = "first_name_first"
	SurnameFirst   NameOrder = "surname_first"
	UnknownOrder   NameOrder = "unknown"
)

// ClassList is the names of a class.
type ClassList struct {
	lists.RosterFile
	Class string
	Order NameOrder
}

// read takes only the names from the file, and finds the first name in each.
func (l ClassList) read(now instant.Wall) (lists.RosterPreview, error) {
	err := cmp.Or(fault.CheckLine("class", strings.TrimSpace(l.Class), 1, MaxClassName),
		fault.CheckChoice("order", cmp.Or(l.Order, UnknownOrder), FirstNameFirst, SurnameFirst, UnknownOrder))
	if err != nil {
		return lists.RosterPreview{}, err
	}
	read, err := l.Read(now)
	if err != nil {
		return read, err
	}
	// Read again, so that a cell which is not kept can spoil no row.
	l.Choices.Columns = nameColumns(read.Columns, len(l.Choices.Columns) == 0)
	read, err = l.Read(now)
	for i := range read.Rows {
		// A comma may part the two either way round.
		if row := &read.Rows[i]; row.FirstName == "" || strings.Contains(row.Name, ",") {
			row.FirstName = l.Order.firstNameIn(row.Name)
		}
	}
	return read, err
}

// nameColumns ignores all other columns. Without a header, a roster's second is guessed to hold
// clubs; here it is the rest of the name, unless it looks like that of the class or the school.
func nameColumns(columns []lists.RosterColumn, guessed bool) []roster.Field {
	fields := slices.Repeat([]roster.Field{roster.Ignored}, len(columns))
	for i, c := range columns {
		repeats := len(c.Samples) > 1 && len(slices.Compact(slices.Clone(c.Samples))) == 1
		restOfName := guessed && c.Field == roster.ClubField && c.Heading == "" && !repeats &&
			!strings.ContainsAny(strings.Join(c.Samples, ""), "0123456789")
		if c.Field == roster.NameField || restOfName {
			fields[i] = roster.NameField
		}
	}
	return fields
}

// firstNameIn is empty rather than what could be a surname. Of a name of many words, it takes only the outermost.
func (o NameOrder) firstNameIn(name string) string {
	parts := strings.Fields(strings.ReplaceAll(name, ",", " "))
	switch {
	case o == FirstNameFirst && len(parts) > 0:
		return parts[0]
	case o == SurnameFirst && len(parts) > 1:
		return parts[len(parts)-1]
	}
	return ""
}

package rosterform

import (
	"encoding/base64"
	"slices"

	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament/roster"
)

// Form is what the templates draw.
type Form struct {
	Importer
	Pasted string
	Read   lists.RosterPreview
	// Encoded is what was previewed. A browser cannot send a file twice, so the form carries it.
	Encoded string
	// Changed says that the preview follows a new choice of columns or of sheet.
	Changed bool
	// Unusable is why nobody can be taken from the file as it is read.
	Unusable string
	Columns  []column
	Lines    []line
}

type column struct {
	lists.RosterColumn
	Input, Warning string
}

type line struct {
	lists.RosterRow
	LeftOut              *lists.RosterLeftOut
	Explanation, Warning string
}

func (f Form) show(v *ui.Visit, file lists.RosterFile) (err error) {
	if f.Read, err = f.Check(file); err != nil {
		if len(f.Read.Columns) == 0 && len(f.Read.Sheets) < 2 {
			return v.Refuse(err, f.Show)
		}
		f.Unusable = ui.Sentence(fault.From(err).Message(v.Lang))
	}
	f.Encoded = base64.RawURLEncoding.EncodeToString(file.Data)
	warnings := map[[2]int]string{}
	for _, w := range f.Read.Warnings {
		warnings[[2]int{w.Line, w.Column}] = w.Code
	}
	for _, c := range f.Read.Columns {
		f.Columns = append(f.Columns, column{c, columnField(c.Column), warnings[[2]int{0, c.Column}]})
	}
	for _, row := range f.Read.Rows {
		f.Lines = append(f.Lines, line{row, nil, ui.Sentence(row.Message(v.Lang)), warnings[[2]int{row.Line, 0}]})
	}
	for _, left := range f.Read.LeftOut {
		f.Lines = append(f.Lines, line{RosterRow: lists.RosterRow{Line: left.Line}, LeftOut: &left})
	}
	slices.SortFunc(f.Lines, func(a, b line) int { return a.Line - b.Line })
	return f.Render(f)
}

// Fields are those of the columns, as shown.
func (f Form) Fields() (fields []roster.Field) {
	for _, c := range f.Columns {
		fields = append(fields, c.Field)
	}
	return fields
}

// Choices lists the fields that a column can be given.
func (f Form) Choices() []roster.Field {
	return slices.DeleteFunc(roster.Choices{Teams: f.Teams}.Fields(), func(field roster.Field) bool { return slices.Contains(f.Unused, field) })
}

// Ready reports whether the list can be imported as it is shown.
func (f Form) Ready() bool { return len(f.Read.Rows) > 0 && f.Read.Problems == 0 }

// Effects counts the rows by what they do to a club. It is empty for an event's roster.
func (f Form) Effects() map[lists.Effect]int {
	counts := map[lists.Effect]int{}
	for _, row := range f.Read.Rows {
		if row.Effect != "" {
			counts[row.Effect]++
		}
	}
	return counts
}

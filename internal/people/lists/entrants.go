package lists

import (
	"slices"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/tournament/roster"
)

// dispensable gives, for a row's problem, the field at fault if an entry can do without it.
var dispensable = map[string]roster.Field{
	string(roster.DuplicateCard): roster.CardField, string(roster.RoundedCard): roster.CardField, "long_card": roster.CardField,
	string(roster.BadBirthYear): roster.BirthYearField, "long_category": roster.CategoryField,
}

// ReadEntrants is Read for an event. Unless the organiser has chosen the columns, cards,
// categories or birth years that cannot be read are left out with a warning, and stop nobody's entry.
func (f RosterFile) ReadEntrants(now instant.Wall) (RosterPreview, error) {
	preview, err := f.Read(now)
	if len(f.Choices.Columns) > 0 {
		return preview, err
	}
	warnings := preview.Warnings
	for range len(dispensable) {
		at := slices.IndexFunc(preview.Rows, func(row RosterRow) bool { return dispensable[row.Problem] != "" })
		if err != nil || at < 0 {
			break
		}
		bad := preview.Rows[at]
		f.Choices.Columns = nil
		for _, column := range preview.Columns {
			if column.Field == dispensable[bad.Problem] {
				column.Field = roster.Ignored
				warnings = append(warnings, Warning{
					Code: "unreadable_column", Line: bad.Line, Column: column.Column,
					Message: f.Language.T("roster.warning.unreadable_column", "Column", column.Letter(), "Cause", bad),
				})
			}
			f.Choices.Columns = append(f.Choices.Columns, column.Field)
		}
		preview, err = f.Read(now)
	}
	preview.Warnings = warnings
	return preview, err
}

// Package rosterform is the form that previews a list of people, takes corrections and imports it.
// Its templates are in partials/roster.html.
package rosterform

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"

	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament/roster"
)

// MaxBytes has room for the largest roster as base64, which the preview sends back.
const MaxBytes = 2 * roster.MaxBytes

// Importer is where a list goes.
type Importer struct {
	// Path takes the file, and Path/import the preview's form.
	Path string
	// Texts begins the keys of the translations that depend on it.
	Texts string
	// Extra is for the template "slot:TEXTS:fields", which may add fields to both forms.
	Extra any
	// Unused are the fields that it has no use for.
	Unused []roster.Field
	// Teams says that the list is one of teams.
	Teams  bool
	Check  func(lists.RosterFile) (lists.RosterPreview, error)
	Import func(lists.RosterFile) error
	Render func(Form) error
	// Done answers an import.
	Done func() error
}

// Show draws the empty form.
func (to Importer) Show(*ui.Visit) error { return to.Render(Form{Importer: to}) }

// Preview answers a file or a pasted text.
func (to Importer) Preview(v *ui.Visit) error {
	data, err := v.UploadedFile("file")
	if err != nil {
		return v.Refuse(err, to.Show)
	}
	form := Form{Importer: to}
	if data == nil {
		form.Pasted = v.Form.Raw("roster")
		data = []byte(form.Pasted)
	}
	return form.show(v, lists.RosterFile{Data: data, Language: v.Lang})
}

// Confirm imports the ticked lines. If the columns or the sheet have been
// changed, it first shows what they give.
func (to Importer) Confirm(v *ui.Visit) error {
	file, err := previewed(v)
	if err != nil {
		return v.Refuse(err, to.Show)
	}
	form := Form{Importer: to}
	if sheet := v.Form.Raw("sheet"); sheet != file.Choices.Sheet {
		file.Choices, form.Changed = roster.Choices{Sheet: sheet}, true
	} else {
		form.Changed = fmt.Sprint(file.Choices.Columns) != v.Form.Raw("shown_columns")
	}
	if form.Changed || v.Form.Checked("review") {
		return form.show(v, file)
	}
	if err := to.Import(file); err != nil {
		return v.Refuse(err, func(v *ui.Visit) error { return form.show(v, file) })
	}
	return to.Done()
}

// previewed reads the preview's form.
func previewed(v *ui.Visit) (lists.RosterFile, error) {
	data, err := base64.RawURLEncoding.DecodeString(v.Form.Raw("previewed"))
	if err != nil {
		return lists.RosterFile{}, fault.Malformed("unreadable_form")
	}
	choices := roster.Choices{Sheet: v.Form.Raw("shown_sheet")}
	for column := 1; column <= roster.MaxColumns && v.Form.Checked(columnField(column)); column++ {
		choices.Columns = append(choices.Columns, roster.Field(v.Form.Raw(columnField(column))))
	}
	ticked := map[string]bool{}
	for _, line := range v.Form.List("line") {
		ticked[line] = true
	}
	for shown := range strings.FieldsSeq(v.Form.Raw("shown_lines")) {
		line, err := strconv.Atoi(shown)
		switch {
		case err != nil:
			return lists.RosterFile{}, fault.Malformed("unreadable_form")
		case ticked[shown]:
			choices.Keep = append(choices.Keep, line)
		default:
			choices.Skip = append(choices.Skip, line)
		}
	}
	return lists.RosterFile{Data: data, Choices: choices, Language: v.Lang}, nil
}

func columnField(column int) string { return "column_" + strconv.Itoa(column) }

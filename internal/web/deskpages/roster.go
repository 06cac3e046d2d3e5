package deskpages

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/internal/events/rosters"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament/roster"
)

// rosterFormBytes has room for the largest roster as base64, which the preview sends back.
const rosterFormBytes = 2 * roster.MaxBytes

var showRosterForm = atDesk("entrants", func(v *ui.Visit, e eventpages.EventPage) error {
	return v.Render("desk_roster", rosterPage{EventPage: e})
})

func previewRoster(v *ui.Visit, e eventpages.EventPage) error {
	data, err := v.UploadedFile("file")
	if err != nil {
		return v.Refuse(err, showRosterForm)
	}
	page := rosterPage{EventPage: e}
	if data == nil {
		page.Pasted = v.Form.Raw("roster")
		data = []byte(page.Pasted)
	}
	return page.show(v, rosters.RosterFile{Data: data, Language: v.Lang})
}

// importRoster enters the ticked lines. If the columns or the sheet have been
// changed, it first shows what they give.
func importRoster(v *ui.Visit, e eventpages.EventPage) error {
	file, err := previewedRoster(v)
	if err != nil {
		return v.Refuse(err, showRosterForm)
	}
	page := rosterPage{EventPage: e}
	if sheet := v.Form.Raw("sheet"); sheet != file.Choices.Sheet {
		file.Choices, page.Changed = roster.Choices{Sheet: sheet}, true
	} else {
		page.Changed = fmt.Sprint(file.Choices.Columns) != v.Form.Raw("shown_columns")
	}
	if page.Changed || v.Form.Checked("review") {
		return page.show(v, file)
	}
	if _, err := v.App.Events.Rosters.ImportRosterFile(v.Ctx, v.Viewer, e.ID, file); err != nil {
		return v.Refuse(err, func(v *ui.Visit) error { return page.show(v, file) })
	}
	return v.Done(eventpages.EventPath(e.ID)+"/desk/entrants", "desk.done.imported")
}

// previewedRoster reads the preview's form.
func previewedRoster(v *ui.Visit) (rosters.RosterFile, error) {
	data, err := base64.RawURLEncoding.DecodeString(v.Form.Raw("previewed"))
	if err != nil {
		return rosters.RosterFile{}, fault.Malformed("unreadable_form")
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
			return rosters.RosterFile{}, fault.Malformed("unreadable_form")
		case ticked[shown]:
			choices.Keep = append(choices.Keep, line)
		default:
			choices.Skip = append(choices.Skip, line)
		}
	}
	return rosters.RosterFile{Data: data, Choices: choices, Language: v.Lang}, nil
}

func columnField(column int) string { return "column_" + strconv.Itoa(column) }

type rosterPage struct {
	eventpages.EventPage
	Pasted  string
	Preview rosters.RosterPreview
	// Encoded is what was previewed. A browser cannot send a file twice, so the form carries it.
	Encoded string
	// Changed says that the preview follows a new choice of columns or of sheet.
	Changed bool
	// Unusable is why nobody can be entered from the file as it is read.
	Unusable string
	Columns  []rosterColumn
	Lines    []rosterLine
}

type rosterColumn struct {
	rosters.RosterColumn
	Input, Warning string
}

type rosterLine struct {
	rosters.RosterRow
	LeftOut              *rosters.RosterLeftOut
	Explanation, Warning string
}

func (p rosterPage) show(v *ui.Visit, file rosters.RosterFile) (err error) {
	if p.Preview, err = v.App.Events.Rosters.PreviewRoster(v.Ctx, v.Viewer, p.ID, file); err != nil {
		if len(p.Preview.Columns) == 0 && len(p.Preview.Sheets) < 2 {
			return v.Refuse(err, showRosterForm)
		}
		p.Unusable = ui.Sentence(fault.From(err).Message(v.Lang))
	}
	p.Encoded = base64.RawURLEncoding.EncodeToString(file.Data)
	warnings := map[[2]int]string{}
	for _, w := range p.Preview.Warnings {
		warnings[[2]int{w.Line, w.Column}] = w.Code
	}
	for _, c := range p.Preview.Columns {
		p.Columns = append(p.Columns, rosterColumn{c, columnField(c.Column), warnings[[2]int{0, c.Column}]})
	}
	for _, row := range p.Preview.Rows {
		p.Lines = append(p.Lines, rosterLine{row, nil, ui.Sentence(row.Message(v.Lang)), warnings[[2]int{row.Line, 0}]})
	}
	for _, line := range p.Preview.LeftOut {
		p.Lines = append(p.Lines, rosterLine{RosterRow: rosters.RosterRow{Line: line.Line}, LeftOut: &line})
	}
	slices.SortFunc(p.Lines, func(a, b rosterLine) int { return a.Line - b.Line })
	return v.Render("desk_roster", p)
}

// Fields are those of the columns, as shown.
func (p rosterPage) Fields() (fields []roster.Field) {
	for _, c := range p.Columns {
		fields = append(fields, c.Field)
	}
	return fields
}

// Choices lists the fields that a column can be given.
func (rosterPage) Choices() []roster.Field { return roster.Fields() }

// Ready reports whether the roster can be imported as it is shown.
func (p rosterPage) Ready() bool { return len(p.Preview.Rows) > 0 && p.Preview.Problems == 0 }

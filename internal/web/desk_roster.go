package web

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/tournament/roster"
)

// rosterFormBytes has room for the largest roster as base64, which the preview sends back.
const rosterFormBytes = 2 * roster.MaxBytes

var showRosterForm = atDesk("entrants", func(v *visit, e eventPage) error {
	return v.render("desk_roster", rosterPage{eventPage: e})
})

func init() {
	addRoutes(func(r router) {
		const path = "/tournaments/:id/desk/roster"
		r.get(path, showRosterForm)
		r.upload(path, rosterFormBytes, atDesk("entrants", previewRoster))
		r.upload(path+"/import", rosterFormBytes, atDesk("entrants", importRoster))
	})
}

func previewRoster(v *visit, e eventPage) error {
	data, err := uploadedFile(v)
	if err != nil {
		return v.refuse(err, showRosterForm)
	}
	page := rosterPage{eventPage: e}
	if data == nil {
		page.Pasted = v.form.raw("roster")
		data = []byte(page.Pasted)
	}
	return page.show(v, events.RosterFile{Data: data, Language: v.lang})
}

// uploadedFile is nil if no file was chosen.
func uploadedFile(v *visit) ([]byte, error) {
	file, _, err := v.Request().FormFile("file")
	if errors.Is(err, http.ErrMissingFile) || errors.Is(err, http.ErrNotMultipart) {
		return nil, nil
	} else if err != nil {
		return nil, fault.Malformed("unreadable_form")
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(file)
}

// importRoster enters the ticked lines. If the columns or the sheet have been
// changed, it first shows what they give.
func importRoster(v *visit, e eventPage) error {
	file, err := previewedRoster(v)
	if err != nil {
		return v.refuse(err, showRosterForm)
	}
	page := rosterPage{eventPage: e}
	if sheet := v.form.raw("sheet"); sheet != file.Choices.Sheet {
		file.Choices, page.Changed = roster.Choices{Sheet: sheet}, true
	} else {
		page.Changed = fmt.Sprint(file.Choices.Columns) != v.form.raw("shown_columns")
	}
	if page.Changed || v.form.checked("review") {
		return page.show(v, file)
	}
	if _, err := v.app.Events.ImportRosterFile(v.ctx, v.viewer, e.ID, file); err != nil {
		return v.refuse(err, func(v *visit) error { return page.show(v, file) })
	}
	return v.done(eventPath(e.ID)+"/desk/entrants", "desk.done.imported")
}

// previewedRoster reads the preview's form.
func previewedRoster(v *visit) (events.RosterFile, error) {
	data, err := base64.RawURLEncoding.DecodeString(v.form.raw("previewed"))
	if err != nil {
		return events.RosterFile{}, fault.Malformed("unreadable_form")
	}
	choices := roster.Choices{Sheet: v.form.raw("shown_sheet")}
	for column := 1; column <= roster.MaxColumns && v.form.checked(columnField(column)); column++ {
		choices.Columns = append(choices.Columns, roster.Field(v.form.raw(columnField(column))))
	}
	ticked := map[string]bool{}
	for _, line := range v.form.list("line") {
		ticked[line] = true
	}
	for shown := range strings.FieldsSeq(v.form.raw("shown_lines")) {
		line, err := strconv.Atoi(shown)
		switch {
		case err != nil:
			return events.RosterFile{}, fault.Malformed("unreadable_form")
		case ticked[shown]:
			choices.Keep = append(choices.Keep, line)
		default:
			choices.Skip = append(choices.Skip, line)
		}
	}
	return events.RosterFile{Data: data, Choices: choices, Language: v.lang}, nil
}

func columnField(column int) string { return "column_" + strconv.Itoa(column) }

type rosterPage struct {
	eventPage
	Pasted  string
	Preview events.RosterPreview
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
	events.RosterColumn
	Input, Warning string
}

type rosterLine struct {
	events.RosterRow
	LeftOut              *events.RosterLeftOut
	Explanation, Warning string
}

func (p rosterPage) show(v *visit, file events.RosterFile) (err error) {
	if p.Preview, err = v.app.Events.PreviewRoster(v.ctx, v.viewer, p.ID, file); err != nil {
		if len(p.Preview.Columns) == 0 && len(p.Preview.Sheets) < 2 {
			return v.refuse(err, showRosterForm)
		}
		p.Unusable = sentence(fault.From(err).Message(v.lang))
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
		p.Lines = append(p.Lines, rosterLine{row, nil, sentence(row.Message(v.lang)), warnings[[2]int{row.Line, 0}]})
	}
	for _, line := range p.Preview.LeftOut {
		p.Lines = append(p.Lines, rosterLine{RosterRow: events.RosterRow{Line: line.Line}, LeftOut: &line})
	}
	slices.SortFunc(p.Lines, func(a, b rosterLine) int { return a.Line - b.Line })
	return v.render("desk_roster", p)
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

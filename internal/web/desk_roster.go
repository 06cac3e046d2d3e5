package web

import (
	"encoding/base64"
	"errors"
	"io"
	"net/http"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/fault"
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
		r.upload(path+"/import", rosterFormBytes, deskAct(showRosterForm, "/desk/entrants", "desk.done.imported", importRoster))
	})
}

type rosterPage struct {
	eventPage
	Pasted   string
	Rows     []rosterLine
	Problems int
	// Encoded is what was previewed. A browser cannot send a file twice, so the form carries it.
	Encoded string
}

type rosterLine struct {
	events.RosterRow
	Explanation string
}

func previewRoster(v *visit, e eventPage) error {
	page := rosterPage{eventPage: e}
	data, err := uploadedRoster(v)
	if err != nil {
		return v.refuse(err, showRosterForm)
	}
	if data == nil {
		page.Pasted = v.form.raw("roster")
		data = []byte(page.Pasted)
	}
	preview, err := v.app.Events.PreviewRoster(v.ctx, v.viewer, e.ID, data)
	if err != nil {
		return v.refuse(err, showRosterForm)
	}
	for _, row := range preview.Rows {
		page.Rows = append(page.Rows, rosterLine{row, sentence(row.Message(v.lang))})
	}
	page.Problems, page.Encoded = preview.Problems, base64.RawURLEncoding.EncodeToString(data)
	return v.render("desk_roster", page)
}

// uploadedRoster is nil if no file was chosen.
func uploadedRoster(v *visit) ([]byte, error) {
	file, _, err := v.Request().FormFile("file")
	if errors.Is(err, http.ErrMissingFile) || errors.Is(err, http.ErrNotMultipart) {
		return nil, nil
	} else if err != nil {
		return nil, fault.Malformed("unreadable_form")
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(file)
}

func importRoster(v *visit, id string) error {
	data, err := base64.RawURLEncoding.DecodeString(v.form.raw("previewed"))
	if err != nil {
		return fault.Malformed("unreadable_form")
	}
	return v.app.Events.ImportRoster(v.ctx, v.viewer, id, data)
}

package deskpages

import (
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/swissdesk"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/playpages"
	"github.com/damiera/damiera/internal/web/ui"
)

// swissEntrants offers a tournament's entrants by name, after an empty choice.
func swissEntrants(snap *reading.Snapshot) []ui.Option {
	entries := snap.EntryList()
	var choices []ui.Option
	for _, entry := range entries {
		choices = append(choices, ui.Option{Value: entry.Player, Label: entry.Participant.Name})
	}
	slices.SortFunc(choices, func(a, b ui.Option) int { return strings.Compare(strings.ToLower(a.Label), strings.ToLower(b.Label)) })
	return append([]ui.Option{{Label: "—"}}, choices...)
}

func setForbidden(forbidden bool) eventAct {
	return func(v *ui.Visit, id string) error {
		pair := [2]string{v.Form.Text("first"), v.Form.Text("second")}
		return v.App.Events.Swiss.SetForbidden(v.Ctx, v.Viewer, id, pair, forbidden, v.Form.Text("reason"))
	}
}

func showSwissImport(v *ui.Visit) error { return v.Render("swiss_import", nil) }

func importSwiss(v *ui.Visit) error {
	in := swissdesk.TRFImport{
		Name: v.Form.Text("name"), Rounds: v.Form.Number("rounds", 0), Online: v.Form.Checked("online"), Rules: playpages.ReadMatchOptions(v.Form),
		Language: v.Lang,
	}
	in.Rules.Rated = nil // The form does not ask, so the default holds.
	data, err := v.UploadedFile("file")
	if err == nil && data == nil {
		err = fault.Invalid("file", "trf_missing")
	}
	if err == nil {
		err = v.Form.Err
	}
	if err != nil {
		return v.Refuse(err, showSwissImport)
	}
	event, err := v.App.Events.Swiss.ImportTRF(v.Ctx, v.Viewer, in, data)
	if err != nil {
		return v.Refuse(err, showSwissImport)
	}
	v.Notice = v.T("swiss.done.imported")
	for _, warning := range event.Warnings {
		v.Notice += " " + warning.Message
	}
	return v.Redirect(eventpages.EventPath(event.ID) + "/desk")
}

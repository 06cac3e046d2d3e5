package deskpages

import (
	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/rosterform"
	"github.com/damiera/damiera/internal/web/ui"
)

type rosterPage struct {
	eventpages.EventPage
	Form rosterform.Form
}

// rosterStep is a step of importing an event's roster.
func rosterStep(step func(rosterform.Importer, *ui.Visit) error) ui.Handler {
	return atDesk("entrants", func(v *ui.Visit, e eventpages.EventPage) error {
		rosters := v.App.Events.Rosters
		return step(rosterform.Importer{
			Path: e.Path + "/desk/roster", Texts: "desk.roster", Teams: e.Snapshot.HasTeams(),
			Check: func(file lists.RosterFile) (lists.RosterPreview, error) {
				return rosters.PreviewRoster(v.Ctx, v.Viewer, e.ID, file)
			},
			Import: func(file lists.RosterFile) error {
				_, err := rosters.ImportRosterFile(v.Ctx, v.Viewer, e.ID, file)
				return err
			},
			Render: func(form rosterform.Form) error { return v.Render("desk_roster", rosterPage{e, form}) },
			Done:   func() error { return v.Done(e.Path+"/desk/entrants", "desk.done.imported") },
		}, v)
	})
}

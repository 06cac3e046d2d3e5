package noticepages

import (
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/applications"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

// maxReceptionRows keeps the page of a very large event small; the search finds the rest.
const maxReceptionRows = 300

func applicationsWaiting(v *ui.Visit, id string) (int, error) {
	return v.App.Events.Applications.Count(v.Ctx, v.Viewer, id)
}

type applicationsPage struct {
	eventpages.EventPage
	Applications []applications.Application
	// Names are those of the applications, by id.
	Names map[string]string
}

var showApplications = ui.SignedIn(eventpages.InEvent("applications", func(v *ui.Visit, e eventpages.EventPage) error {
	list, err := v.App.Events.Applications.List(v.Ctx, v.Viewer, e.ID)
	if err != nil {
		return err
	}
	page := applicationsPage{EventPage: e, Applications: list, Names: map[string]string{}}
	for _, a := range list {
		page.Names[a.ID] = a.Name
	}
	return v.Render("desk_applications", page)
}))

func accept(v *ui.Visit) error {
	how := applications.Acceptance{Username: v.Form.Text("username"), NewRecord: v.Form.Checked("new_record")}
	if !how.NewRecord {
		how.Tolerate = []entries.EntryWarning{} // A namesake has appeared since the page was drawn.
	}
	added, err := v.App.Events.Applications.Accept(v.Ctx, v.Viewer, v.Param("id"), v.Param("application"), how)
	if err != nil {
		return v.Refuse(rephrased(err), showApplications)
	}
	return v.Done(events.DeskPath(v.Param("id"))+"/applications", "application.done.accepted", "Name", added.Participant.Name)
}

// rephrased points to this page's choices, where the refusal speaks of those of the form that adds an entrant.
func rephrased(err error) error {
	if fault.Is(err, string(entries.SameName)) || fault.Is(err, "card_of_another") {
		return fault.Conflict("application_has_likeness")
	}
	return err
}

func refuse(v *ui.Visit) error {
	if err := v.App.Events.Applications.Refuse(v.Ctx, v.Viewer, v.Param("id"), v.Param("application")); err != nil {
		return v.Refuse(err, showApplications)
	}
	return v.Done(events.DeskPath(v.Param("id"))+"/applications", "application.done.refused")
}

type receptionPage struct {
	eventpages.EventPage
	Rows                 []applications.ReceivedEntrant
	Total, Paid, Present int
	// Unshown counts those who fit the search, but not the page.
	Unshown int
}

var showReception = ui.SignedIn(eventpages.InEvent("entrants", func(v *ui.Visit, e eventpages.EventPage) error {
	list, err := v.App.Events.Applications.Reception(v.Ctx, v.Viewer, e.ID)
	if err != nil {
		return err
	}
	page, wanted := receptionPage{EventPage: e, Total: len(list)}, words.Of(v.QueryParam("q"))
	for _, row := range list {
		if row.Paid {
			page.Paid++
		}
		if row.CheckedIn {
			page.Present++
		}
		text := words.Fold(row.Participant.Name + " " + row.Club)
		switch {
		case slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains(text, word) }):
		case len(page.Rows) == maxReceptionRows:
			page.Unshown++
		default:
			page.Rows = append(page.Rows, row)
		}
	}
	return v.Render("desk_reception", page)
}))

func tick(v *ui.Visit) error {
	given := func(name string) *bool {
		if !v.Form.Checked(name) {
			return nil
		}
		return new(v.Form.Text(name) == "yes")
	}
	ticks := applications.ReceptionTicks{Paid: given("paid"), Present: given("present")}
	if err := v.App.Events.Applications.Tick(v.Ctx, v.Viewer, v.Param("id"), v.Param("handle"), ticks); err != nil {
		return v.Refuse(err, showReception)
	}
	return v.Redirect(v.HereOr(events.DeskPath(v.Param("id")) + "/reception"))
}

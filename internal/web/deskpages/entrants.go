package deskpages

import (
	"cmp"
	"strconv"

	brain "github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

var showDeskEntrants = atDesk("entrants", deskEntrants)

// levelOptions are the computers that can be entered, after a choice of none.
func levelOptions(v *ui.Visit) []ui.Option {
	choices := []ui.Option{{Label: "–"}}
	for level := int(brain.Weakest); level <= int(brain.Strongest); level++ {
		choices = append(choices, ui.Option{Value: strconv.Itoa(level), Label: v.T("desk.level", "Number", level)})
	}
	return choices
}

func entrantOffers(v *ui.Visit, id, handle string) (entries.EntrantOffers, error) {
	return v.App.Events.Entries.EntrantOffers(v.Ctx, id, handle)
}

func deskEntrants(v *ui.Visit, e eventpages.EventPage) error {
	page, err := eventpages.ReadEntrants(v, e)
	if err != nil {
		return err
	}
	return v.Render("desk_entrants", page)
}

func addEntrant(v *ui.Visit, id string) error {
	entrant := entries.NewEntrant{
		Named: entries.Named{
			Username: v.Form.Text("username"), Level: v.Form.Number("level", 0), Name: v.Form.Text("name"), Rating: v.Form.Number("rating", 0),
			Category: v.Form.Text("category"), Card: v.Form.Text("card"), BirthYear: v.Form.Number("birth_year", 0),
		},
		Club: v.Form.Text("club"), Reason: v.Form.Text("reason"), Tolerate: []entries.EntryWarning{},
	}
	// A name that was refused as being on record is still in its field.
	if known := v.Form.Text("known"); known != "" {
		entrant.Username, entrant.Name = known, ""
	}
	if v.Form.Checked("namesake") {
		entrant.Tolerate = append(entrant.Tolerate, entries.SameName)
	}
	if v.Form.Err != nil {
		return v.Form.Err
	}
	_, err := v.App.Events.Entries.AddEntrant(v.Ctx, v.Viewer, id, entrant)
	return err
}

func checkInAtDesk(v *ui.Visit) error {
	edit := entries.EntryEdit{CheckedIn: new(v.Form.Checked("present"))}
	if err := v.App.Events.Entries.EditEntry(v.Ctx, v.Viewer, v.Param("id"), v.Param("handle"), edit); err != nil {
		return v.Refuse(err, showDeskEntrants)
	}
	return v.Redirect(v.HereOr(eventpages.EventPath(v.Param("id")) + "/desk/entrants"))
}

func editEntrant(v *ui.Visit, id string) error {
	edit := entries.EntryEdit{Club: new(v.Form.Text("club")), Category: new(v.Form.Text("category"))}
	if v.Form.Values.Has("rating") {
		edit.Rating = new(v.Form.Number("rating", 0))
	}
	if v.Form.Err != nil {
		return v.Form.Err
	}
	return v.App.Events.Entries.EditEntry(v.Ctx, v.Viewer, id, v.Param("handle"), edit)
}

// changeEntrantStatus says so if the act has cost the entrant a match.
func changeEntrantStatus(v *ui.Visit) error {
	id, handle, act := v.Param("id"), v.Param("handle"), v.Form.Text("act")
	offers, readErr := v.App.Events.Entries.EntrantOffers(v.Ctx, id, handle)
	err := actOnEntrant(v, id, handle, act)
	if err = cmp.Or(err, readErr); err != nil {
		return v.Refuse(err, eventpages.ShowEntrantCard)
	}
	back := eventpages.EventPath(id) + "/desk/entrants"
	if act != "withdraw" && act != "disqualify" || len(offers.Forfeits) == 0 {
		return v.Done(back, "desk.done.saved")
	}
	return v.Done(back, "desk.done.forfeited", "Name", offers.Name, "Count", len(offers.Forfeits))
}

func actOnEntrant(v *ui.Visit, id, handle, act string) error {
	service, reason := v.App.Events, v.Form.Text("reason")
	switch act {
	case "withdraw":
		return service.Entries.Withdraw(v.Ctx, v.Viewer, id, handle, reason)
	case "disqualify":
		return service.Entries.Disqualify(v.Ctx, v.Viewer, id, handle, reason)
	case "reinstate":
		return service.Entries.Reinstate(v.Ctx, v.Viewer, id, handle, reason)
	case "admit":
		_, err := service.Entries.AddEntrant(v.Ctx, v.Viewer, id, entries.NewEntrant{Named: entries.Named{Username: handle}, Reason: reason})
		return err
	case "rest", "return":
		edit := entries.EntryEdit{Paused: new(act == "rest"), DeskReason: events.DeskReason{Reason: reason}}
		return service.Entries.EditEntry(v.Ctx, v.Viewer, id, handle, edit)
	default:
		return fault.CheckChoice("act", act, "withdraw", "disqualify", "reinstate", "admit", "rest", "return")
	}
}

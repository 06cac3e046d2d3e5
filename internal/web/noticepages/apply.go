package noticepages

import (
	"github.com/damiera/damiera/internal/events/applications"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

func applicationsOpen(snap *reading.Snapshot) bool {
	return applications.RefuseApplication(snap.State) == nil
}

type formPage struct {
	eventpages.EventPage
	// Closed says why there is no form.
	Closed string
}

var showForm = eventpages.InEvent("apply", func(v *ui.Visit, e eventpages.EventPage) error {
	page := formPage{EventPage: e}
	if err := applications.RefuseApplication(e.Snapshot.State); err != nil {
		page.Closed = fault.From(err).Message(v.Lang)
		v.OmitRefusal()
	}
	return v.Render("application_form", page)
})

func apply(v *ui.Visit) error {
	f := v.Form
	details := persons.Details{
		Name: f.Text("name"), Club: f.Text("club"), Category: f.Text("category"), Card: f.Text("card"),
		BirthYear: f.Number("birth_year", 0), Rating: f.Number("rating", 0),
	}
	if f.Err != nil {
		return v.Refuse(f.Err, showForm)
	}
	sent, err := v.App.Events.Applications.Apply(v.Ctx, v.Param("id"), v.Client().Address, details)
	if err != nil {
		return v.Refuse(err, showForm)
	}
	return v.Done(sent.Path, "application.sent")
}

type ownPage struct {
	eventpages.EventPage
	// Own is empty once the application has gone.
	Own       applications.OwnApplication
	Key, Link string
}

var showOwn = eventpages.InEvent("apply", func(v *ui.Visit, e eventpages.EventPage) (err error) {
	page := ownPage{EventPage: e, Key: v.FormValue("key")}
	page.Own, err = v.App.Events.Applications.Own(v.Ctx, e.ID, v.Param("application"), page.Key)
	page.Link = e.Path + "/applications/" + page.Own.ID
	v.Response().Header().Set("X-Robots-Tag", "noindex")
	if !fault.Is(err, "not_found") {
		if err != nil {
			return err
		}
		return v.Render("application_own", page)
	}
	return v.Refuse(err, func(v *ui.Visit) error {
		v.OmitRefusal()
		return v.Render("application_own", page)
	})
})

func withdraw(v *ui.Visit) error {
	id := v.Param("id")
	if err := v.App.Events.Applications.Withdraw(v.Ctx, id, v.Param("application"), v.Form.Text("key")); err != nil {
		return v.Refuse(err, showOwn)
	}
	return v.Done(eventpages.EventPath(id), "application.withdrawn")
}

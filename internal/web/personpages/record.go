package personpages

import (
	"time"

	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/ui"
)

// editableRecord is nil unless the viewer may change the record.
func editableRecord(v *ui.Visit, handle string) (*persons.PersonRecord, error) {
	if !v.Viewer.SignedIn() {
		return nil, nil
	}
	record, err := v.App.Persons.Record(v.Ctx, v.Viewer, handle)
	switch {
	case err == nil:
		return &record, nil
	case fault.From(err).Kind == fault.KindForbidden, fault.Is(err, "person_erased"):
		return nil, nil
	}
	return nil, err
}

type recordPage struct {
	persons.PersonRecord
	// Link has just been made. Of an earlier one, only LinkEnds is known.
	Link     *persons.ClaimLink
	LinkEnds *time.Time
}

func showRecord(v *ui.Visit) error { return renderRecord(v, nil) }

func renderRecord(v *ui.Visit, link *persons.ClaimLink) (err error) {
	page, handle := recordPage{Link: link}, v.Param("handle")
	if page.PersonRecord, err = v.App.Persons.Record(v.Ctx, v.Viewer, handle); err != nil {
		return err
	}
	if page.Participant.Kind == storage.Guest {
		if page.LinkEnds, err = v.App.Persons.ClaimLinkExpiry(v.Ctx, v.Viewer, handle); err != nil {
			return err
		}
	}
	return v.Render("person_record", page)
}

func editRecord(v *ui.Visit) error {
	form := v.Form
	edit := persons.RecordEdit{
		Name: new(form.Text("name")), FirstName: new(form.Text("first_name")), Card: new(form.Text("card")),
		Category: new(form.Text("category")), Club: new(form.Text("club")), ShowsName: new(form.Checked("shows_name")),
		BirthYear: new(form.Number("birth_year", 0)), Rating: new(form.Number("rating", 0)), Version: new(int64(form.Number("version", 0))),
	}
	if form.Err != nil {
		return v.Refuse(form.Err, showRecord)
	}
	record, err := v.App.Persons.Edit(v.Ctx, v.Viewer, v.Param("handle"), edit)
	if err != nil {
		return v.Refuse(err, showRecord)
	}
	return v.Done(profilePath(record.Player), "person.saved")
}

func showErasure(v *ui.Visit) error {
	record, err := v.App.Persons.KeptRecord(v.Ctx, v.Viewer, v.Param("handle"))
	if err != nil {
		return err
	}
	return v.Render("person_erase", record)
}

func erase(v *ui.Visit) error {
	if err := v.App.Events.Careers.Erase(v.Ctx, v.Viewer, v.Param("handle")); err != nil {
		return v.Refuse(err, showErasure)
	}
	return v.Done("/people", "person.erase.done")
}

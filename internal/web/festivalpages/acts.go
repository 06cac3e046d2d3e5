package festivalpages

import (
	"strings"

	"github.com/damiera/damiera/internal/events/festivals"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

// act makes the handler of a form that leads back to its tab of the desk.
func act(do func(*ui.Visit, *festivals.Service, string) error, show ui.Handler, tab string) ui.Handler {
	return ui.SignedIn(func(v *ui.Visit) error {
		if err := do(v, v.App.Events.Festivals, v.Param("id")); err != nil {
			return v.Refuse(err, show)
		}
		return v.Done(pathOf(v.Param("id"))+"/"+tab, "festival.saved")
	})
}

func termsOf(form *ui.Form) festivals.FestivalTerms {
	return festivals.FestivalTerms{Name: form.Text("name"), Description: form.Text("description")}
}

func createFestival(v *ui.Visit) error {
	id, err := v.App.Events.Festivals.Create(v.Ctx, v.Viewer, termsOf(v.Form))
	if err != nil {
		return v.Refuse(err, listFestivals)
	}
	return v.Done(pathOf(id)+"/sections", "festival.created")
}

func updateFestival(v *ui.Visit, all *festivals.Service, id string) error {
	seen := v.Form.Number("version", 0)
	if v.Form.Err != nil {
		return v.Form.Err
	}
	return all.Update(v.Ctx, v.Viewer, id, termsOf(v.Form), int64(seen))
}

func deleteFestival(v *ui.Visit) error {
	if err := v.App.Events.Festivals.Delete(v.Ctx, v.Viewer, v.Param("id")); err != nil {
		return v.Refuse(err, showSettings)
	}
	return v.Done("/festivals", "festival.deleted")
}

func admissionOf(form *ui.Form) (festivals.Admission, error) {
	admission := festivals.Admission{
		Categories: strings.FieldsFunc(form.Text("categories"), func(r rune) bool { return r == ',' || r == ';' }),
		MinRating:  form.Number("min_rating", 0), MaxRating: form.Number("max_rating", 0), TakesRest: form.Checked("takes_rest"),
	}
	return admission, form.Err
}

func newSection(v *ui.Visit, all *festivals.Service, id string) error {
	admission, err := admissionOf(v.Form)
	if err != nil {
		return err
	}
	return all.NewSection(v.Ctx, v.Viewer, id, v.Form.Text("name"), admission)
}

func setSection(v *ui.Visit, all *festivals.Service, id string) error {
	admission, err := admissionOf(v.Form)
	if err != nil {
		return err
	}
	return all.SetSection(v.Ctx, v.Viewer, id, v.Form.Text("tournament"), admission)
}

func removeSection(v *ui.Visit) error {
	if err := v.App.Events.Festivals.RemoveSection(v.Ctx, v.Viewer, v.Param("id"), v.Param("tournament")); err != nil {
		return err
	}
	return v.Done(v.HereOr(eventpages.EventPath(v.Param("tournament"))), "festival.section_removed")
}

func moveEntrant(v *ui.Visit, all *festivals.Service, id string) error {
	return all.Move(v.Ctx, v.Viewer, id, festivals.SectionMove{Player: v.Form.Text("player"), From: v.Form.Text("from"), To: v.Form.Text("to")})
}

func addOrganiser(v *ui.Visit, all *festivals.Service, id string) error {
	return all.AddOrganiser(v.Ctx, v.Viewer, id, v.Form.Text("username"))
}

// removeOrganiser leads to the public page, since its sender may have stepped down.
func removeOrganiser(v *ui.Visit) error {
	if err := v.App.Events.Festivals.RemoveOrganiser(v.Ctx, v.Viewer, v.Param("id"), v.Form.Text("username")); err != nil {
		return v.Refuse(err, showSettings)
	}
	return v.Done(pathOf(v.Param("id")), "festival.saved")
}

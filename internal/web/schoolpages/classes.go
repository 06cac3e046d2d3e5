package schoolpages

import (
	"github.com/damiera/damiera/internal/people/classes"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/ui"
)

// school is the club that a page is about.
type school struct{ ID, Name string }

func (s school) Path() string { return "/clubs/" + s.ID + "/classes" }

// inSchool finds the club that the address names. The services check that the viewer is its officer.
func inSchool(h func(*ui.Visit, school) error) ui.Handler {
	return ui.SignedIn(func(v *ui.Visit) error {
		club, err := v.App.Clubs.Get(v.Ctx, v.Viewer, v.Param("id"))
		if err != nil {
			return err
		}
		return h(v, school{club.ID, club.Name})
	})
}

type classesPage struct {
	school
	Classes [][]classes.Pupil
	// Closed is why no accounts can be made, if none can.
	Closed string
}

var showClasses = inSchool(func(v *ui.Visit, s school) error {
	pupils, err := v.App.Classes.Pupils(v.Ctx, v.Viewer, s.ID)
	if err != nil {
		return err
	}
	page := classesPage{school: s}
	for i, pupil := range pupils {
		if i == 0 || pupil.Class != pupils[i-1].Class {
			page.Classes = append(page.Classes, nil)
		}
		page.Classes[len(page.Classes)-1] = append(page.Classes[len(page.Classes)-1], pupil)
	}
	if err := v.App.Classes.MayAdd(v.Ctx, v.Viewer, s.ID); fault.Is(err, "classes_closed") {
		page.Closed = fault.From(err).Message(v.Lang)
	} else if err != nil {
		return err
	}
	return v.Render("classes", page)
})

func selection(v *ui.Visit) classes.Selection {
	return classes.Selection{Username: v.Form.Text("username"), Class: v.Form.Text("class")}
}

// showSlips does not redirect: the passwords would have to travel in a cookie or an address.
func showSlips(v *ui.Visit, s school, slips []classes.Slip) error {
	return v.Render("class_slips", map[string]any{"School": s, "Slips": slips})
}

func resetPasswords(v *ui.Visit, s school) error {
	slips, err := v.App.Classes.ResetPasswords(v.Ctx, v.Viewer, s.ID, selection(v), v.Lang)
	if err != nil {
		return v.Refuse(err, showClasses)
	}
	return showSlips(v, s, slips)
}

func renameClass(v *ui.Visit, s school) error {
	renaming := classes.ClassRenaming{Class: v.Form.Text("class"), Name: v.Form.Text("name")}
	if err := v.App.Classes.Rename(v.Ctx, v.Viewer, s.ID, renaming); err != nil {
		return v.Refuse(err, showClasses)
	}
	return v.Done(s.Path(), "classes.renamed")
}

func deletePupils(v *ui.Visit, s school) error {
	chosen := selection(v)
	if err := v.App.Classes.Delete(v.Ctx, v.Viewer, s.ID, chosen); err != nil {
		return v.Refuse(err, showClasses)
	}
	if chosen.Class != "" {
		return v.Done(s.Path(), "classes.class_deleted")
	}
	return v.Done(s.Path(), "classes.pupil_deleted")
}

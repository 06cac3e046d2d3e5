package clubpages

import (
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/web/ui"
)

func showNewClub(v *ui.Visit) error { return v.Render("club_new", &clubs.Club{}) }

func foundClub(v *ui.Visit) error {
	f := v.Form
	club, err := v.App.Clubs.Found(v.Ctx, v.Viewer, clubs.NewClub{Name: f.Text("name"), Place: f.Text("place"), Description: f.Text("description")})
	if err != nil {
		return v.Refuse(err, showNewClub)
	}
	return v.Done(clubs.Path(club.ID), "club.done.founded")
}

var showSettings = asOfficer(func(v *ui.Visit, club *clubs.Club) error {
	deletable, err := v.App.Clubs.MayDelete(v.Ctx, club.ID)
	if err != nil {
		return err
	}
	return v.Render("club_edit", struct {
		*clubs.Club
		Deletable bool
	}{club, deletable})
})

func editClub(v *ui.Visit, id string) error {
	f := v.Form
	change := clubs.ClubChange{
		Name: new(f.Text("name")), Place: new(f.Text("place")), Description: new(f.Text("description")),
		NamesMinors: new(f.Checked("names_minors")), Version: int64(f.Number("version", 0)),
	}
	if f.Err != nil {
		return f.Err
	}
	_, err := v.App.Clubs.Edit(v.Ctx, v.Viewer, id, change)
	return err
}

func setLogo(v *ui.Visit, id string) error {
	file, err := v.UploadedFile("logo")
	if err == nil {
		_, err = v.App.Clubs.SetLogo(v.Ctx, v.Viewer, id, file)
	}
	return err
}

func removeLogo(v *ui.Visit, id string) error {
	_, err := v.App.Clubs.RemoveLogo(v.Ctx, v.Viewer, id)
	return err
}

func deleteClub(v *ui.Visit) error {
	if err := v.App.Clubs.Delete(v.Ctx, v.Viewer, v.Param("id")); err != nil {
		return v.Refuse(err, showSettings)
	}
	return v.Done("/clubs", "club.done.deleted")
}

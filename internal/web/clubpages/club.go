package clubpages

import "github.com/damiera/damiera/internal/web/ui"

func showClub(v *ui.Visit) error {
	club, err := v.App.Clubs.Get(v.Ctx, v.Viewer, v.Param("id"))
	if err != nil {
		return err
	}
	return v.Render("club", club)
}

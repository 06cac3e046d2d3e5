package peoplepages

import (
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/ui"
)

func showRepertoire(v *ui.Visit) (err error) {
	var page struct {
		*players.Profile
		Repertoire *players.Repertoire
	}
	if page.Profile, err = v.App.Players.Profile(v.Ctx, v.Param("handle")); err != nil {
		return err
	}
	page.Repertoire, err = v.App.Players.Repertoire(v.Ctx, v.Viewer, page.Username, v.Form.Text("against"))
	if err != nil {
		// A name that was mistyped comes back in its field.
		if v.Refusal = fault.From(err); v.Refusal.Kind != fault.KindInvalid {
			return err
		}
	}
	return v.Render("repertoire", page)
}

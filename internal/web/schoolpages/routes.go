// Package schoolpages is the pages of a club's classes, and those of the site's identity and privacy.
package schoolpages

import (
	"html/template"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/identity"
	"github.com/damiera/damiera/internal/platform/pictures"
	"github.com/damiera/damiera/internal/web/rosterform"
	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes, Funcs: template.FuncMap{
	"contactLink": contactLink,
	"paragraphs":  paragraphs,
	"withinReach": func(v *ui.Visit, other players.Card) (bool, error) {
		return v.App.Lobby.WithinReach(v.Ctx, v.Viewer, other)
	},
}}

func routes(r ui.Router) {
	const classes = "/clubs/:id/classes"
	r.Get(classes, showClasses)
	r.Get(classes+"/new", listStep(rosterform.Importer.Show))
	r.Upload(classes+"/new", rosterform.MaxBytes, listStep(rosterform.Importer.Preview))
	r.Upload(classes+"/new/import", rosterform.MaxBytes, listStep(rosterform.Importer.Confirm))
	r.Post(classes+"/passwords", inSchool(resetPasswords))
	r.Post(classes+"/rename", inSchool(renameClass))
	r.Post(classes+"/delete", inSchool(deletePupils))

	r.Get("/privacy", func(v *ui.Visit) error { return v.Render("site_privacy", nil) })
	r.Get("/admin/site", showIdentityForm)
	r.Upload("/admin/site", pictures.MaxBytes+identity.MaxChangeBytes, setIdentity)
}

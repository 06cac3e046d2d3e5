// Package festivalpages is the public page and the desk of a festival.
package festivalpages

import (
	"html/template"
	"strings"

	"github.com/damiera/damiera/internal/events/festivals"
	"github.com/damiera/damiera/internal/web/rosterform"
	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes, Funcs: template.FuncMap{
	"festivalOf": func(v *ui.Visit, id string) (*festivals.FestivalSummary, error) {
		return v.App.Events.Festivals.Holding(v.Ctx, id)
	},
	"organisesSection": func(v *ui.Visit, playerID, id string) (bool, error) {
		return v.App.Events.Festivals.OrganisesSection(v.Ctx, playerID, id)
	},
	"sectionCategories": func(a festivals.Admission) string { return strings.Join(a.Categories, ", ") },
}}

func routes(r ui.Router) {
	const one = "/festivals/:id"
	r.Get("/festivals", listFestivals)
	r.Post("/festivals", ui.SignedIn(createFestival))
	r.Get(one, showFestival)
	r.Get(one+"/desk", showDesk)
	r.Get(one+"/sections", showSections)
	r.Post(one+"/sections", act(newSection, showSections, "sections"))
	r.Post(one+"/sections/set", act(setSection, showSections, "sections"))
	r.Post(one+"/sections/:tournament/remove", ui.SignedIn(removeSection))
	r.Get(one+"/entrants", showEntrants)
	r.Post(one+"/move", act(moveEntrant, showEntrants, "entrants"))
	r.Get(one+"/roster", rosterStep(rosterform.Importer.Show))
	r.Upload(one+"/roster", rosterform.MaxBytes, rosterStep(rosterform.Importer.Preview))
	r.Upload(one+"/roster/import", rosterform.MaxBytes, rosterStep(rosterform.Importer.Confirm))
	r.Get(one+"/settings", showSettings)
	r.Post(one+"/settings", act(updateFestival, showSettings, "settings"))
	r.Post(one+"/organisers", act(addOrganiser, showSettings, "settings"))
	r.Post(one+"/organisers/remove", ui.SignedIn(removeOrganiser))
	r.Post(one+"/delete", ui.SignedIn(deleteFestival))
}

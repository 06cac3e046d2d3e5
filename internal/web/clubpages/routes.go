// Package clubpages is the pages of clubs and their members.
package clubpages

import (
	"html/template"

	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/platform/pictures"
	"github.com/damiera/damiera/internal/web/rosterform"
	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes, Funcs: template.FuncMap{"clubByID": clubByID, "clubChoices": clubChoices}}

func routes(r ui.Router) {
	r.Get("/clubs", showClubs)
	r.Get("/clubs/new", ui.Organising(showNewClub))
	r.Post("/clubs/new", ui.SignedIn(foundClub))

	const club = "/clubs/:id"
	r.Get(club, showClub)
	r.Post(club+"/join", ui.SignedIn(join))
	r.Post(club+"/leave", ui.SignedIn(leave))

	r.Get(club+"/edit", showSettings)
	r.Post(club+"/edit", act(showSettings, "", "club.done.saved", editClub))
	r.Upload(club+"/logo", 4*pictures.MaxBytes, act(showSettings, "/edit", "club.done.saved", setLogo))
	r.Post(club+"/logo/remove", act(showSettings, "/edit", "club.done.saved", removeLogo))
	r.Post(club+"/delete", ui.SignedIn(deleteClub))

	r.Get(club+"/members", showMembers)
	r.Get(club+"/members.csv", ui.SignedIn(exportMembers))
	r.Post(club+"/members", act(showMembers, "/members", "club.done.added", addMember))
	r.Post(club+"/members/:handle/role", act(showMembers, "/members", "club.done.saved", setRole))
	r.Post(club+"/members/:handle/remove", act(showMembers, "/members", "club.done.removed", removeMember))
	r.Post(club+"/invitation", act(showMembers, "/members", "club.done.invitation", renewInvitation))

	r.Get(club+"/roster", importStep(rosterform.Importer.Show))
	r.Upload(club+"/roster", rosterform.MaxBytes, importStep(rosterform.Importer.Preview))
	r.Upload(club+"/roster/import", rosterform.MaxBytes, importStep(rosterform.Importer.Confirm))
}

// act runs a change to the club of the path, and goes to its page at back with a notice.
// If it is refused, the form is shown again.
func act(form ui.Handler, back, notice string, change func(v *ui.Visit, id string) error) ui.Handler {
	return ui.SignedIn(func(v *ui.Visit) error {
		if err := change(v, v.Param("id")); err != nil {
			return v.Refuse(err, form)
		}
		return v.Done(clubs.Path(v.Param("id"))+back, notice)
	})
}

// asOfficer is a page for those who run the club of the path.
func asOfficer(show func(*ui.Visit, *clubs.Club) error) ui.Handler {
	return ui.SignedIn(func(v *ui.Visit) error {
		if err := clubs.RequireOfficer(v.App.DB.Read(v.Ctx), v.Viewer, v.Param("id")); err != nil {
			return err
		}
		club, err := v.App.Clubs.Get(v.Ctx, v.Viewer, v.Param("id"))
		if err != nil {
			return err
		}
		return show(v, club)
	})
}

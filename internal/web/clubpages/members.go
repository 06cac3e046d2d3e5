package clubpages

import (
	"context"
	"io"

	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/rosterform"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament/roster"
)

const membersOnPage = 100

type membersPage struct {
	*clubs.Club
	List, Asking paging.List[clubs.Member]
}

func showMembers(v *ui.Visit) (err error) {
	id, service := v.Param("id"), v.App.Clubs
	var page membersPage
	if page.Club, err = service.Get(v.Ctx, v.Viewer, id); err != nil {
		return err
	}
	query := clubs.MemberQuery{Search: v.QueryParam("q"), Others: v.QueryParam("others") != "", Request: v.Paging(membersOnPage)}
	if page.List, err = service.Members(v.Ctx, v.Viewer, id, query); err != nil {
		return err
	}
	if page.Requests > 0 {
		query = clubs.MemberQuery{Role: storage.Requested, Request: paging.Request{Limit: paging.MaxLimit}}
		if page.Asking, err = service.Members(v.Ctx, v.Viewer, id, query); err != nil {
			return err
		}
	}
	return v.Render("club_members", page)
}

func addMember(v *ui.Visit, id string) error {
	f := v.Form
	details := persons.Details{
		Name: f.Text("name"), Card: f.Text("card"), Category: f.Text("category"),
		BirthYear: f.Number("birth_year", 0), Rating: f.Number("rating", 0),
	}
	if f.Err != nil {
		return f.Err
	}
	_, err := v.App.Clubs.AddMember(v.Ctx, v.Viewer, id, details)
	return err
}

func setRole(v *ui.Visit, id string) error {
	return v.App.Clubs.SetRole(v.Ctx, v.Viewer, id, v.Param("handle"), storage.Role(v.Form.Text("role")))
}

func removeMember(v *ui.Visit, id string) error {
	return v.App.Clubs.Remove(v.Ctx, v.Viewer, id, v.Param("handle"))
}

func renewInvitation(v *ui.Visit, id string) error {
	_, err := v.App.Clubs.RenewInvitation(v.Ctx, v.Viewer, id)
	return err
}

func exportMembers(v *ui.Visit) error {
	return v.Download("text/csv; charset=utf-8", func(ctx context.Context) (string, func(io.Writer) error, error) {
		file, err := v.App.Events.Exports.MembersCSV(ctx, v.Viewer, v.Param("id"), v.Lang)
		return file.Name, func(w io.Writer) error {
			_, err := w.Write(file.Body)
			return err
		}, err
	})
}

type importPage struct {
	*clubs.Club
	Form rosterform.Form
}

// importStep is a step of importing the list of members.
func importStep(step func(rosterform.Importer, *ui.Visit) error) ui.Handler {
	return asOfficer(func(v *ui.Visit, club *clubs.Club) error {
		service, path := v.App.Clubs, clubs.Path(club.ID)
		return step(rosterform.Importer{
			Path: path + "/roster", Texts: "club.roster", Unused: []roster.Field{roster.ClubField},
			Check: func(file lists.RosterFile) (lists.RosterPreview, error) {
				return service.PreviewMembers(v.Ctx, v.Viewer, club.ID, file)
			},
			Import: func(file lists.RosterFile) error {
				_, err := service.ImportMembers(v.Ctx, v.Viewer, club.ID, file)
				return err
			},
			Render: func(form rosterform.Form) error { return v.Render("club_roster", importPage{club, form}) },
			Done:   func() error { return v.Done(path+"/members", "club.done.imported") },
		}, v)
	})
}

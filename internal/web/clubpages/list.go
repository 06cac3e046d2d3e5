package clubpages

import (
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/web/ui"
)

const clubsShown = 30

func showClubs(v *ui.Visit) (err error) {
	var page struct {
		Mine, All paging.List[clubs.ClubSummary]
	}
	query := clubs.ListQuery{Search: v.Form.Text("q"), Request: v.Paging(clubsShown)}
	if page.All, err = v.App.Clubs.List(v.Ctx, v.Viewer, query); err != nil {
		return err
	}
	if query.Search == "" && query.Cursor == "" {
		if page.Mine, err = v.App.Clubs.List(v.Ctx, v.Viewer, clubs.ListQuery{Mine: true}); err != nil {
			return err
		}
	}
	return v.Render("club_list", page)
}

package interclubpages

import (
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

const clubsPerPage = 100

func showClubRanking(v *ui.Visit, e eventpages.EventPage) error {
	rows, err := paging.Slice(paging.Request{Limit: clubsPerPage, Cursor: v.QueryParam("cursor")}, e.Snapshot.ClubStandings())
	if err != nil {
		return err
	}
	return v.Render("event_clubs", struct {
		eventpages.EventPage
		Rows paging.List[events.ClubStanding]
	}{e, rows})
}

// clubsToPlayFor are the reader's clubs other than the one that they score for, while they may choose.
func clubsToPlayFor(v *ui.Visit, e eventpages.EventPage) ([]ui.Option, error) {
	if !e.Viewer.CanLeave || entries.RefuseClubChoice(e.Snapshot.State, e.Snapshot.Entry(e.Me())) != nil {
		return nil, nil
	}
	mine, err := v.App.Clubs.List(v.Ctx, v.Viewer, clubs.ListQuery{Mine: true, Request: paging.Request{Limit: paging.MaxLimit}})
	var options []ui.Option
	for _, club := range mine.Items {
		if words.Key(club.Name) != words.Key(e.Viewer.Entry.Club) {
			options = append(options, ui.Option{Value: club.ID, Label: club.Name})
		}
	}
	return options, err
}

func playFor(v *ui.Visit) error {
	if err := v.App.Events.Entries.PlayFor(v.Ctx, v.Viewer, v.Param("id"), v.Form.Text("club_id")); err != nil {
		return v.Refuse(err, eventpages.InEvent("clubs", showClubRanking))
	}
	return v.Done(eventpages.EventPath(v.Param("id"))+"/clubs", "club_ranking.chosen")
}

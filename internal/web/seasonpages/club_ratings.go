package seasonpages

import (
	"github.com/damiera/damiera/internal/events/clubratings"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/web/ui"
)

const leadersOnClubPage = 5

func showClubRatings(v *ui.Visit) error {
	list, err := v.App.Events.ClubRatings.List(v.Ctx, v.Viewer, v.Param("id"), v.QueryParam("variant"), v.Paging(paging.MaxLimit))
	if err != nil {
		return err
	}
	return v.Render("club_ratings", map[string]any{"ClubID": v.Param("id"), "List": list})
}

func clubRatingLeaders(v *ui.Visit, clubID string) (clubratings.ClubRatingList, error) {
	return v.App.Events.ClubRatings.List(v.Ctx, v.Viewer, clubID, "", paging.Request{Limit: leadersOnClubPage})
}

// plottedRating is a club rating with the values of its graph.
type plottedRating struct {
	clubratings.PlayerClubRating
	Values []int
}

func clubRatingsOf(v *ui.Visit, handle string) ([]plottedRating, error) {
	ratings, err := v.App.Events.ClubRatings.Of(v.Ctx, v.Viewer, handle)
	plotted := make([]plottedRating, len(ratings))
	for i, rating := range ratings {
		if plotted[i].PlayerClubRating = rating; len(rating.History) < clubratings.MaxHistory {
			plotted[i].Values = []int{players.StrengthOf(nil).Rating}
		}
		for _, step := range rating.History {
			plotted[i].Values = append(plotted[i].Values, step.Rating)
		}
	}
	return plotted, err
}

func runsAClub(v *ui.Visit) (bool, error) {
	run, err := v.App.Clubs.RunBy(v.Ctx, v.Viewer)
	return len(run) > 0, err
}

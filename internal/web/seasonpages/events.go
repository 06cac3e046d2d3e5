package seasonpages

import (
	"time"

	"github.com/damiera/damiera/internal/events/series"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/web/ui"
)

const seriesOnClubPage = 5

type eventsPage struct {
	series.Series
	Addable []ui.Option
}

func showEvents(v *ui.Visit) (err error) {
	var page eventsPage
	if page.Series, err = v.App.Events.Series.Get(v.Ctx, v.Viewer, v.Param("id")); err != nil {
		return err
	}
	if page.Keeper {
		addable, err := v.App.Events.Series.EventsToAdd(v.Ctx, v.Viewer, page.ID)
		if err != nil {
			return err
		}
		for _, event := range addable {
			page.Addable = append(page.Addable, ui.Option{Value: event.ID, Label: event.Name + " · " + event.Date.Format(time.DateOnly)})
		}
	}
	return v.Render("series_events", page)
}

func setEvent(v *ui.Visit) error {
	weight := v.Form.Decimal("weight", 1)
	if weight == 0 {
		// To the service, zero is no weight at all, and would pass unnoticed.
		v.Form.Reject(fault.Invalid("weight", "weight_zero"))
	}
	err := v.Form.Err
	if err == nil {
		err = v.App.Events.Series.SetEvent(v.Ctx, v.Viewer, v.Param("id"), v.Form.Text("tournament"), weight)
	}
	if err != nil {
		return v.Refuse(err, showEvents)
	}
	return v.Done(seriesPath(v.Param("id"))+"/events", "series.saved")
}

func removeEvent(v *ui.Visit) error {
	if err := v.App.Events.Series.RemoveEvent(v.Ctx, v.Viewer, v.Param("id"), v.Param("tournament")); err != nil {
		return err
	}
	return v.Done(v.HereOr(seriesPath(v.Param("id"))+"/events"), "series.removed")
}

func seriesOfClub(v *ui.Visit, clubID string) (paging.List[series.SeriesSummary], error) {
	return v.App.Events.Series.List(v.Ctx, v.Viewer, series.SeriesQuery{ClubID: clubID, Request: paging.Request{Limit: seriesOnClubPage}})
}

func seriesOfEvent(v *ui.Visit, id string) ([]series.SeriesSummary, error) {
	list, err := v.App.Events.Series.List(v.Ctx, v.Viewer, series.SeriesQuery{TournamentID: id})
	return list.Items, err
}

// seriesChoices are the series in which the reader may put a new tournament. Without any, there is no choice.
func seriesChoices(v *ui.Visit) ([]ui.Option, error) {
	list, err := v.App.Events.Series.List(v.Ctx, v.Viewer, series.SeriesQuery{Mine: true, Request: paging.Request{Limit: paging.MaxLimit}})
	if len(list.Items) == 0 {
		return nil, err
	}
	choices := ui.Options("", v.T("series.no_series"))
	for _, one := range list.Items {
		choices = append(choices, ui.Option{Value: one.ID, Label: one.Name})
	}
	return choices, err
}

package api

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/series"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/paging"
)

const seriesTag = "Series and club ratings"

type (
	seriesEdit struct {
		series.SeriesTerms
		Version int64 `json:"version,omitempty" doc:"The series', as you read it: 409 if it has changed."`
	}
	seriesWeight struct {
		Weight float64 `json:"weight,omitempty" doc:"From 0.01 to 100; 1 for a tournament that is added without one."`
	}
	eventOfSeries struct {
		ID           string `path:"id"`
		TournamentID string `path:"tournament"`
	}
	weighedEventOfSeries struct {
		ID           string `path:"id"`
		TournamentID string `path:"tournament"`
		Body         *seriesWeight
	}
	seriesStandings struct {
		ID       string `path:"id"`
		Category string `query:"category" maxLength:"100" doc:"Only this category, ranked among itself."`
		paging.Request
	}
	seriesExport struct {
		ID       string `path:"id"`
		Category string `query:"category" maxLength:"100"`
		Lang     string `query:"lang" enum:"en,it" doc:"By default, that of Accept-Language."`
	}
)

func aboutSeasons(at, id, summary string) route {
	return route{at: at, id: id, tag: seriesTag, summary: summary}
}

func seriesRoutes(s *server) {
	about, all := aboutSeasons, s.Events.Series
	keeping := func(at, id, summary string) route {
		return route{at: at, id: id, tag: seriesTag, summary: summary, scope: auth.ScopeOrganise}
	}
	after := func(c *call, id string, actErr error) (series.Series, error) {
		if actErr != nil {
			return series.Series{}, actErr
		}
		return all.Get(c, c.actor, id)
	}
	handle(s, about("GET /series", "listSeries", "List series, newest first"),
		func(c *call, in *series.SeriesQuery) (paging.List[series.SeriesSummary], error) {
			return all.List(c, c.actor, *in)
		})
	handle(s, creating(keeping("POST /series", "createSeries", "Create a series")),
		func(c *call, in *withBody[series.SeriesTerms]) (series.Series, error) {
			return all.Create(c, c.actor, in.Body)
		})
	handleAct(s, about("GET /series/{id}", "getSeries", "Read a series, with its tournaments"), all.Get)
	handle(s, keeping("PUT /series/{id}", "updateSeries", "Replace its terms"),
		func(c *call, in *idWithBody[seriesEdit]) (series.Series, error) {
			return after(c, in.ID, all.Update(c, c.actor, in.ID, in.Body.SeriesTerms, in.Body.Version))
		})
	handleEmpty(s, keeping("DELETE /series/{id}", "deleteSeries", "Delete it; its tournaments stay"),
		func(c *call, in *byID) error { return all.Delete(c, c.actor, in.ID) })
	handle(s, keeping("PUT /series/{id}/events/{tournament}", "setSeriesEvent", "Add a tournament that you organise, or change its weight"),
		func(c *call, in *weighedEventOfSeries) (series.Series, error) {
			return after(c, in.ID, all.SetEvent(c, c.actor, in.ID, in.TournamentID, orEmpty(in.Body).Weight))
		})
	handleEmpty(s, keeping("DELETE /series/{id}/events/{tournament}", "removeSeriesEvent", "Take a tournament out"),
		func(c *call, in *eventOfSeries) error { return all.RemoveEvent(c, c.actor, in.ID, in.TournamentID) })
	handle(s, about("GET /series/{id}/standings", "listSeriesStandings", "List its table, with how each total was reached"),
		func(c *call, in *seriesStandings) (none paging.List[series.SeriesStanding], _ error) {
			table, err := all.Table(c, c.actor, in.ID, in.Category)
			if err != nil {
				return none, err
			}
			return table.Page(in.Request)
		})
	handleDownload(s, about("GET /series/{id}/standings.csv", "exportSeriesStandings", "Download its table"), "text/csv; charset=utf-8",
		func(c *call, in *seriesExport) (download, error) {
			table, err := all.Table(c, c.actor, in.ID, in.Category)
			if err != nil {
				return download{}, err
			}
			return downloadOf(table.CSV(i18n.Match(in.Lang, c.echo.Request().Header.Get("Accept-Language"))))
		})
}

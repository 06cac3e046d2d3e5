// Package seasonpages is the pages of series and club ratings.
package seasonpages

import (
	"html/template"

	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes, Funcs: template.FuncMap{
	"clubRatingLeaders": clubRatingLeaders,
	"clubRatingsOf":     clubRatingsOf,
	"isCoppaItalia":     isCoppaItalia,
	"runsAClub":         runsAClub,
	"seriesChoices":     seriesChoices,
	"seriesOfClub":      seriesOfClub,
	"seriesOfEvent":     seriesOfEvent,
	"seriesScale":       scaleText,
	"seriesSum":         sumText,
}}

func routes(r ui.Router) {
	const one = "/series/:id"
	r.Get("/series", listSeries)
	r.Get("/series/new", ui.Organising(showNewSeries))
	r.Post("/series", ui.SignedIn(createSeries))
	r.Get(one, showSeries)
	r.Get(one+"/players/:handle", showWorking)
	r.Get(one+"/edit", ui.SignedIn(showEditor))
	r.Post(one+"/edit", ui.SignedIn(updateSeries))
	r.Post(one+"/delete", ui.SignedIn(deleteSeries))
	r.Get(one+"/events", showEvents)
	r.Post(one+"/events", ui.SignedIn(setEvent))
	r.Post(one+"/events/:tournament/remove", ui.SignedIn(removeEvent))

	r.Get("/clubs/:id/ratings", showClubRatings)
}

// Package interclubpages sets clubs against each other: a friendly between two, and the ranking of clubs in an individual event.
package interclubpages

import (
	"html/template"

	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes, Funcs: template.FuncMap{"clubsToPlayFor": clubsToPlayFor}}

func routes(r ui.Router) {
	r.Get("/friendlies/new", ui.Organising(showFriendly))
	r.Post("/friendlies/new", ui.SignedIn(createFriendly))
	r.Get("/tournaments/:id/clubs", eventpages.InEvent("clubs", showClubRanking))
	r.Post("/tournaments/:id/play-for", ui.SignedIn(playFor))
}

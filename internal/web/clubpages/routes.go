// Package clubpages is the pages of clubs and their members.
package clubpages

import "github.com/damiera/damiera/internal/web/ui"

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes}

func routes(r ui.Router) {
	r.Get("/clubs/:id", showClub)
}

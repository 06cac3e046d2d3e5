// Package referencepages is what only needs looking up: the rules, the API's reference and pictures.
package referencepages

import "github.com/damiera/damiera/internal/web/ui"

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes}

func routes(r ui.Router) {
	r.Get("/rules", goToUsualRules)
	r.Get("/rules/matches", showMatchRules)
	r.Get("/rules/:variant", showRules)

	r.Get("/pictures/:picture", showPicture)

	r.Get("/api/v1/docs", showAPIRoutes)
	r.Get("/api/v1/docs/:object", showAPIObject)
}

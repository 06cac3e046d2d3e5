// Package referencepages is the pages of the rules and of the API's reference.
package referencepages

import "github.com/damiera/damiera/internal/web/ui"

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes}

func routes(r ui.Router) {
	r.Get("/rules", goToUsualRules)
	r.Get("/rules/matches", showMatchRules)
	r.Get("/rules/:variant", showRules)

	r.Get("/api/v1/docs", showAPIRoutes)
	r.Get("/api/v1/docs/:object", showAPIObject)
}

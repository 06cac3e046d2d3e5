// Package seasonpages is the pages of series and club ratings.
package seasonpages

import "github.com/damiera/damiera/internal/web/ui"

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes}

func routes(ui.Router) {}

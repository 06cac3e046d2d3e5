// Package personpages is the pages that keep people's records.
package personpages

import "github.com/damiera/damiera/internal/web/ui"

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes}

func routes(ui.Router) {}

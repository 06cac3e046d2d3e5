// Package calendarpages is the pages of repeating events, and the calendar.
package calendarpages

import "github.com/damiera/damiera/internal/web/ui"

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes}

func routes(ui.Router) {}

// Package schoolpages is the pages of a teacher's classes.
package schoolpages

import "github.com/damiera/damiera/internal/web/ui"

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes}

func routes(ui.Router) {}

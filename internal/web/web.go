// Package web lists the areas whose pages make up the site. A handler reads a
// form, calls a service and renders a template or redirects; rules and
// permissions live in the services. What the areas share is in package ui.
package web

import (
	"github.com/damiera/damiera/internal/web/archivepages"
	"github.com/damiera/damiera/internal/web/calendarpages"
	"github.com/damiera/damiera/internal/web/clubpages"
	"github.com/damiera/damiera/internal/web/deskpages"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/fairplaypages"
	"github.com/damiera/damiera/internal/web/festivalpages"
	"github.com/damiera/damiera/internal/web/followpages"
	"github.com/damiera/damiera/internal/web/interclubpages"
	"github.com/damiera/damiera/internal/web/noticepages"
	"github.com/damiera/damiera/internal/web/notifypages"
	"github.com/damiera/damiera/internal/web/peoplepages"
	"github.com/damiera/damiera/internal/web/personpages"
	"github.com/damiera/damiera/internal/web/playpages"
	"github.com/damiera/damiera/internal/web/printpages"
	"github.com/damiera/damiera/internal/web/prizepages"
	"github.com/damiera/damiera/internal/web/puzzlepages"
	"github.com/damiera/damiera/internal/web/referencepages"
	"github.com/damiera/damiera/internal/web/roundpages"
	"github.com/damiera/damiera/internal/web/schoolpages"
	"github.com/damiera/damiera/internal/web/seasonpages"
	"github.com/damiera/damiera/internal/web/sharepages"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/internal/web/webhookpages"
)

// Site is every page.
var Site = ui.NewSite(
	peoplepages.Area,
	playpages.Area,
	puzzlepages.Area,
	archivepages.Area,
	eventpages.Area,
	deskpages.Area,
	noticepages.Area,
	printpages.Area,
	roundpages.Area,
	personpages.Area,
	clubpages.Area,
	seasonpages.Area,
	prizepages.Area,
	festivalpages.Area,
	interclubpages.Area,
	calendarpages.Area,
	schoolpages.Area,
	webhookpages.Area,
	fairplaypages.Area,
	followpages.Area,
	notifypages.Area,
	referencepages.Area,
	sharepages.Area,
)

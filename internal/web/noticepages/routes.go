// Package noticepages is what comes before an event's day: its notice, the form to
// pre-register, and the organiser's lists of applications and of who has paid and come.
package noticepages

import (
	"html/template"

	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes, Funcs: template.FuncMap{
	"applicationsOpen":    applicationsOpen,
	"applicationsWaiting": applicationsWaiting,
	"hallTime":            hallTime,
	"roundBegins":         roundBegins,
}}

func routes(r ui.Router) {
	const event = "/tournaments/:id"
	r.Get(event+"/notice", eventpages.InEvent("notice", showNotice))
	r.Get(event+"/apply", showForm)
	r.Post(event+"/apply", apply)
	r.Get(event+"/applications/:application", showOwn)
	r.Post(event+"/applications/:application/withdraw", withdraw)

	r.Get(event+"/desk/applications", showApplications)
	r.Post(event+"/desk/applications/:application/accept", ui.SignedIn(accept))
	r.Post(event+"/desk/applications/:application/refuse", ui.SignedIn(refuse))
	r.Get(event+"/desk/reception", showReception)
	r.Post(event+"/desk/reception/:handle", ui.SignedIn(tick))
}

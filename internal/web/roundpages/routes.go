// Package roundpages is what players in a hall use during a round: the short
// address, their own board, and the form on a board's card.
package roundpages

import (
	"html/template"

	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes, Funcs: template.FuncMap{
	"reportPath": reportPath,
	"seatPanel":  seatPanelOf,
}}

func routes(r ui.Router) {
	r.Get("/t/:code", openShortAddress)
	r.Get("/T/:code", openShortAddress)
	r.Harmless().Post("/tournaments/:id/seat", eventpages.InEvent("overview", chooseSeat))
	r.Repeatable().Post("/tournaments/:id/seat/forget", forgetSeat)

	r.Get("/r/:token", showCard)
	r.Post("/r/:token", sendResult)
}

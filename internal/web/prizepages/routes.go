// Package prizepages is a tournament's page of prizes, and their editor.
package prizepages

import (
	"html/template"
	"math"
	"strconv"

	"github.com/damiera/damiera/internal/events/prizes"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes, Funcs: template.FuncMap{
	"prizeAmount": amountText,
	"prizeAwards": func(v *ui.Visit, e eventpages.EventPage) (prizes.Awards, error) {
		return v.App.Events.Prizes.AwardsIn(v.Ctx, e.Snapshot)
	},
	"prizesOffered": func(v *ui.Visit, id string) (bool, error) { return v.App.Events.Prizes.Offered(v.Ctx, id) },
}}

func routes(r ui.Router) {
	const event = "/tournaments/:id"
	r.GetCommon(event+"/prizes", eventpages.InEvent("prizes", func(v *ui.Visit, e eventpages.EventPage) error { return v.Render("event_prizes", e) }))
	r.Get(event+"/desk/prizes", showEditor)
	r.Upload(event+"/desk/prizes", editorBytes, savePrizes)
}

// amountText has no decimals or two, and is empty for a cup.
func amountText(v *ui.Visit, amount float64) string {
	switch amount {
	case 0:
		return ""
	case math.Trunc(amount):
		return v.Decimal(amount)
	}
	return v.Lang.Decimal(strconv.FormatFloat(amount, 'f', 2, 64))
}

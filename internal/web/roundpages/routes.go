// Package roundpages is what players in a hall use during a round: the short
// address, their own board, and the form on a board's card, with its side of the desk.
package roundpages

import (
	"html/template"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/boardreports"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: func(ui.Router) {}, Funcs: template.FuncMap{
	"reportPath": reportPath,
}}

// reportPath is for organisers' pages alone. It is empty for a board that takes no report.
func reportPath(snap *reading.Snapshot, p events.Pairing) string {
	if !snap.Plan.OverTheBoard || p.MatchID == "" || p.Second == nil || p.Outcome != "" || p.Reset {
		return ""
	}
	return boardreports.Path(snap.Row, p.MatchID)
}

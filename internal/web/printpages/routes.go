// Package printpages is a tournament on paper: the sheets for the boards and the wall, diplomas and the final report.
package printpages

import (
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes}

func routes(r ui.Router) {
	const paper = "/tournaments/:id/print"
	r.Get(paper, forAnyone(showSheets))
	r.Get(paper+"/entrants", forAnyone(printEntrants))
	r.Get(paper+"/pairings", forAnyone(printPairings))
	r.Get(paper+"/results", forAnyone(printResults))
	r.Get(paper+"/standings", forAnyone(printStandings))
	r.Get(paper+"/crosstable", forAnyone(printCrosstable))
	r.Get(paper+"/line-ups", forAnyone(printEncounters("print_line_ups")))
	r.Get(paper+"/result-sheets", forAnyone(printEncounters("print_result_sheets")))
	r.Get(paper+"/board-tables", forAnyone(printBoardTables))
	r.Get(paper+"/cards", forOrganisers(printCards))
	r.Get(paper+"/score-sheets", forOrganisers(printScoreSheets))
	r.Get(paper+"/diplomas", forOrganisers(printDiplomas))
	r.Get(paper+"/report", forOrganisers(printReport))
}

type handler func(*ui.Visit, printable) error

func forAnyone(show handler) ui.Handler {
	return eventpages.InEvent("print", func(v *ui.Visit, e eventpages.EventPage) error { return show(v, printable{e}) })
}

func forOrganisers(show handler) ui.Handler {
	return ui.SignedIn(forAnyone(func(v *ui.Visit, e printable) error {
		if !e.Viewer.Organiser {
			return fault.Forbidden("not_organiser")
		}
		return show(v, e)
	}))
}

package web

import (
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/tournament"
)

const standingsPerPage = 100

var showEntrantCard = inEvent("entrants", entrantCard)

func init() {
	addRoutes(func(r router) {
		r.get("/tournaments/:id/standings", inEvent("standings", eventStandings))
		r.get("/tournaments/:id/crosstable", inEvent("crosstable", eventCrosstable))
		r.get("/tournaments/:id/entrants", inEvent("entrants", eventEntrants))
		r.get("/tournaments/:id/entrants/:handle", showEntrantCard)
	})
}

type standingsPage struct {
	eventPage
	Rows paging.List[events.Standing]
	// Own is the reader's line, when it is on another page.
	Own *events.Standing
	// Working adds each round's share of every value.
	Working bool
}

func eventStandings(v *visit, e eventPage) (err error) {
	page := standingsPage{eventPage: e}
	if v.form.checked("all") {
		page.Rows.Items, err = v.app.Events.Standings(v.ctx, e.ID, false)
	} else {
		page.Working = v.form.checked("working")
		request := paging.Request{Limit: standingsPerPage, Cursor: v.form.text("cursor")}
		page.Rows, err = v.app.Events.StandingsPage(v.ctx, e.ID, request)
	}
	if err != nil {
		return err
	}
	mine := func(row events.Standing) bool { return row.Participant.ID == e.Me() }
	if e.Me() != "" && !slices.ContainsFunc(page.Rows.Items, mine) {
		card, err := v.app.Events.PlayerCard(v.ctx, e.ID, e.Viewer.Entry.Player)
		if err != nil {
			return err
		}
		if card.Rank > 0 {
			page.Own = &card.Standing
		}
	}
	return v.render("event_standings", page)
}

type crosstablePage struct {
	eventPage
	Tables []events.Crosstable
	Chart  wallChart
}

// wallChart is the crosstable of a Swiss: a column for each round.
type wallChart struct {
	Rounds []int
	Rows   []wallChartRow
	Next   *string
}

type wallChartRow struct {
	events.Standing
	// Cells has a place for each round, which is nil without a result.
	Cells []*events.Encounter
}

func eventCrosstable(v *visit, e eventPage) (err error) {
	page := crosstablePage{eventPage: e}
	if e.is(tournament.Swiss) {
		page.Chart, err = v.readWallChart(e)
	} else {
		page.Tables, err = v.app.Events.Tables(v.ctx, e.ID)
	}
	if err != nil {
		return err
	}
	return v.render("event_crosstable", page)
}

func (v *visit) readWallChart(e eventPage) (wallChart, error) {
	request := paging.Request{Limit: standingsPerPage, Cursor: v.form.text("cursor")}
	standings, err := v.app.Events.StandingsPage(v.ctx, e.ID, request)
	chart := wallChart{Next: standings.Next}
	for round := range e.Settings.Rounds {
		chart.Rounds = append(chart.Rounds, round+1)
	}
	for _, standing := range standings.Items {
		row := wallChartRow{standing, make([]*events.Encounter, len(chart.Rounds))}
		for _, result := range standing.Results {
			if result.Round <= len(row.Cells) {
				row.Cells[result.Round-1] = &result
			}
		}
		chart.Rows = append(chart.Rows, row)
	}
	return chart, err
}

type entrantsPage struct {
	eventPage
	Entries paging.List[events.Entry]
}

func (v *visit) readEntrants(e eventPage) (entrantsPage, error) {
	entries, err := v.app.Events.Entries(v.ctx, e.ID)
	if err != nil {
		return entrantsPage{}, err
	}
	list, err := paging.Slice(paging.Request{Limit: paging.MaxLimit, Cursor: v.QueryParam("cursor")}, entries)
	return entrantsPage{e, list}, err
}

func eventEntrants(v *visit, e eventPage) error {
	page, err := v.readEntrants(e)
	if err != nil {
		return err
	}
	return v.render("event_entrants", page)
}

func entrantCard(v *visit, e eventPage) error {
	card, err := v.app.Events.PlayerCard(v.ctx, e.ID, v.Param("handle"))
	if err != nil {
		return err
	}
	return v.render("event_card", struct {
		eventPage
		Card events.PlayerCard
	}{e, card})
}

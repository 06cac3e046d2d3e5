package eventpages

import (
	"fmt"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

const (
	standingsPerPage = 100
	// workingsPerPage is fewer, since each line then has a share for every round and tie-break.
	workingsPerPage = 20
)

// ShowEntrantCard is the page of the entrant that the address names.
var ShowEntrantCard = InEvent("entrants", entrantCard)

type standingsPage struct {
	EventPage
	standingsChoice
	Rows paging.List[events.Standing]
	// Working adds each round's share of every value.
	Working bool
}

func eventStandings(v *ui.Visit, e EventPage) (err error) {
	page := standingsPage{EventPage: e}
	if page.standingsChoice, err = readStandingsChoice(v, e); err != nil {
		return err
	}
	chosen, err := e.Snapshot.Select(page.Query)
	if err != nil {
		return err
	}
	if v.Form.Checked("all") {
		page.Rows.Items = chosen.All()
	} else {
		request := paging.Request{Limit: standingsPerPage, Cursor: v.Form.Text("cursor")}
		if page.Working = v.Form.Checked("working"); page.Working {
			request.Limit = workingsPerPage
		}
		page.Rows, err = chosen.Page(request)
	}
	if err != nil {
		return err
	}
	return v.Render("event_standings", page)
}

// OwnRank is the reader's line, when it is on another page.
func (page standingsPage) OwnRank() *tournament.Standing { return page.rankElsewhere(page.Side()) }

func (page standingsPage) rankElsewhere(entrantID string) *tournament.Standing {
	if entrantID == "" || page.Narrowed() || slices.ContainsFunc(page.Rows.Items, func(row events.Standing) bool { return row.Participant.ID == entrantID }) {
		return nil
	}
	ranking := page.Snapshot.Ranking()
	for i := range ranking {
		if ranking[i].Entrant.ID == entrantID {
			return &ranking[i]
		}
	}
	return nil
}

// OwnMark adds the reader's rank, which others' results move.
func (page standingsPage) OwnMark(v *ui.Visit) (string, bool) {
	mark, fits := page.EventPage.OwnMark(v)
	if own := page.rankElsewhere(sideOf(page.Snapshot, v.Viewer).ID); own != nil {
		mark += fmt.Sprint(" ", own.Rank, own.Points)
	}
	return mark, fits
}

// Own keeps the page's rows beside the reader's part.
func (page standingsPage) Own(v *ui.Visit) (_ any, err error) {
	page.EventPage, err = page.own(v)
	return page, err
}

type crosstablePage struct {
	EventPage
	Tables []events.Crosstable
	Chart  wallChart
}

// wallChart is the crosstable of a format without fixtures: a column for each round.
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

func eventCrosstable(v *ui.Visit, e EventPage) (err error) {
	page := crosstablePage{EventPage: e}
	if e.hasCrosstable() && !e.Format.Traits().Fixtures {
		page.Chart, err = readWallChart(v, e)
	} else {
		page.Tables = e.Snapshot.Tables()
	}
	if err != nil {
		return err
	}
	return v.Render("event_crosstable", page)
}

func readWallChart(v *ui.Visit, e EventPage) (wallChart, error) {
	request := paging.Request{Limit: standingsPerPage, Cursor: v.Form.Text("cursor")}
	standings, err := e.Snapshot.StandingsPage(request)
	chart := wallChart{Next: standings.Next}
	rounds := e.ChosenRounds()
	for _, standing := range standings.Items {
		for _, result := range standing.Results {
			rounds = max(rounds, result.Round)
		}
	}
	for round := range rounds {
		chart.Rounds = append(chart.Rounds, round+1)
	}
	for _, standing := range standings.Items {
		row := wallChartRow{standing, make([]*events.Encounter, len(chart.Rounds))}
		for _, result := range standing.Results {
			row.Cells[result.Round-1] = &result
		}
		chart.Rows = append(chart.Rows, row)
	}
	return chart, err
}

// EntrantsPage is a tournament with a page of its entries.
type EntrantsPage struct {
	EventPage
	Entries Listed[events.Entry]
}

// ReadEntrants reads the page of entries that the address asks for.
func ReadEntrants(v *ui.Visit, e EventPage) (EntrantsPage, error) {
	entries, err := list(v, e.Snapshot.EntryList(), paging.MaxLimit, func(entry events.Entry) (int, []string) {
		return entry.Seed, []string{entry.Participant.Name + " " + entry.Club}
	})
	return EntrantsPage{e, entries}, err
}

func eventEntrants(v *ui.Visit, e EventPage) error {
	page, err := ReadEntrants(v, e)
	if err != nil {
		return err
	}
	return v.Render("event_entrants", page)
}

func entrantCard(v *ui.Visit, e EventPage) error {
	card, err := e.Snapshot.PlayerCard(v.Param("handle"))
	if err != nil {
		return err
	}
	page := struct {
		EventPage
		Card events.PlayerCard
		// Team is set on a team's own card.
		Team *events.Team
	}{EventPage: e, Card: card}
	if team, err := e.Snapshot.Team(card.Player); err == nil {
		page.Team = &team
	}
	return v.Render("event_card", page)
}

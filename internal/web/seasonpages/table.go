package seasonpages

import (
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/events/series"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/ui"
)

const (
	// termsInSum is how many results a line of the table spells out. The person's own page has them all.
	termsInSum   = 12
	eventsBeside = 8
)

func seriesPath(id string) string { return "/series/" + id }

func listSeries(v *ui.Visit) error {
	query := series.SeriesQuery{ClubID: v.QueryParam("club"), Mine: v.Form.Checked("mine"), Request: v.Paging(paging.DefaultLimit)}
	list, err := v.App.Events.Series.List(v.Ctx, v.Viewer, query)
	if err != nil {
		return err
	}
	return v.Render("series_list", list)
}

type tablePage struct {
	*series.Table
	Rows paging.List[series.SeriesStanding]
	// Latest are the last few of its tournaments, newest first.
	Latest []series.SeriesEvent
	// HasHidden says that outsiders see another table.
	HasHidden bool
}

func showSeries(v *ui.Visit) error {
	table, err := v.App.Events.Series.Table(v.Ctx, v.Viewer, v.Param("id"), v.QueryParam("category"))
	if err != nil {
		return err
	}
	page := tablePage{Table: table, Latest: slices.Clone(table.Events[max(0, len(table.Events)-eventsBeside):])}
	slices.Reverse(page.Latest)
	page.HasHidden = slices.ContainsFunc(table.Events, func(e series.SeriesEvent) bool { return e.Visibility != storage.Public })
	if v.Form.Checked("all") {
		page.Rows.Items, err = table.All()
	} else {
		page.Rows, err = table.Page(v.Paging(paging.DefaultLimit))
	}
	if err != nil {
		return err
	}
	return v.Render("series", page)
}

func showWorking(v *ui.Visit) error {
	table, err := v.App.Events.Series.Table(v.Ctx, v.Viewer, v.Param("id"), "")
	if err != nil {
		return err
	}
	line, err := table.LineOf(v.Param("handle"))
	if err != nil {
		return err
	}
	return v.Render("series_player", map[string]any{"Series": table.Series, "Line": line})
}

// sumText says how a total was reached: "10 + 6 + 6 · 1 dropped".
func sumText(v *ui.Visit, results []series.SeriesResult) string {
	var terms []string
	counted := 0
	for _, result := range results {
		if !result.Counted {
			continue
		}
		if counted++; counted <= termsInSum {
			terms = append(terms, v.Decimal(result.Points))
		}
	}
	text := strings.Join(terms, " + ")
	if counted > len(terms) {
		text += " " + v.T("series.more_results", "Count", counted-len(terms))
	}
	if counted < len(results) {
		text += " · " + v.T("series.dropped", "Count", len(results)-counted)
	}
	return text
}

package series

import (
	"slices"
	"strconv"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/exports"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/roster"
)

// CSV returns the table with a column for each finished tournament. A result that is not
// counted stands in square brackets, which a spreadsheet's sum passes over.
func (t *Table) CSV(lang i18n.Language) (events.File, error) {
	lines, err := t.All()
	if err != nil {
		return events.File{}, err
	}
	heading := []string{lang.T("csv.rank"), lang.T("csv.name"), lang.T("series.category"), lang.T("csv.points"), lang.T("series.appearances")}
	column := map[string]int{}
	for _, event := range t.Events {
		if event.Status == storage.Finished {
			column[event.ID] = len(heading)
			heading = append(heading, roster.Guard(event.Name+" ("+event.Date.Format("2006-01-02")+")"))
		}
	}
	rows := [][]string{heading}
	for _, line := range lines {
		cells := slices.Concat([]string{
			"", roster.Guard(line.Participant.Name), roster.Guard(line.Category), events.Decimal(lang, line.Points), strconv.Itoa(len(line.Results)),
		}, make([]string, len(column)))
		if line.Rank > 0 {
			cells[0] = strconv.Itoa(line.Rank)
		}
		for _, result := range line.Results {
			points := events.Decimal(lang, result.Points)
			if !result.Counted {
				points = "[" + points + "]"
			}
			cells[column[result.TournamentID]] = points
		}
		rows = append(rows, cells)
	}
	body, err := exports.CSV(lang, rows)
	return events.File{Name: "series-" + t.ID + ".csv", Body: body}, err
}

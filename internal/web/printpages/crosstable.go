package printpages

import (
	"strconv"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/web/ui"
)

// wallColumns is how many rounds or opponents fit across a sheet. A wider table goes on in further parts.
const wallColumns = 12

// wallTable is a crosstable, or some of its columns.
type wallTable struct {
	Group    int
	Headings []string
	Rows     []wallRow
}

type wallRow struct {
	*events.Standing
	Number int
	Cells  []wallCell
}

type wallCell struct {
	// Own marks the diagonal.
	Own     bool
	Results []wallResult
}

type wallResult struct {
	events.Encounter
	// Against is the opponent's number and the initial of the entrant's colour, in a table by rounds.
	Against string
}

func printCrosstable(v *ui.Visit, e printable) error {
	var tables []wallTable
	if e.Format.Traits().Fixtures {
		for _, table := range e.Snapshot.Tables() {
			tables = append(tables, byOpponent(table).parts()...)
		}
	} else if e.HasCrosstable() {
		tables = byRound(v, e).parts()
	}
	return v.Render("print_crosstable", struct {
		printable
		Tables []wallTable
	}{e, tables})
}

func byOpponent(table events.Crosstable) wallTable {
	wall := wallTable{Group: table.Group}
	for i, row := range table.Rows {
		cells := make([]wallCell, len(row.Against))
		for column, results := range row.Against {
			for _, result := range results {
				cells[column].Results = append(cells[column].Results, wallResult{Encounter: result})
			}
		}
		cells[i].Own = true
		wall.Headings = append(wall.Headings, strconv.Itoa(i+1))
		wall.Rows = append(wall.Rows, wallRow{&row.Standing, i + 1, cells})
	}
	return wall
}

func byRound(v *ui.Visit, e printable) (wall wallTable) {
	standings, numbers, colours := e.Snapshot.Standings(true), map[string]int{}, e.colours()
	rounds := e.Snapshot.LastRound()
	// Rounds to come are left open for a pen, if they take no further part.
	if planned := e.ChosenRounds(); !e.Over() && planned <= wallColumns {
		rounds = max(rounds, planned)
	}
	for i, standing := range standings {
		numbers[standing.Participant.ID] = i + 1
		for _, result := range standing.Results {
			rounds = max(rounds, result.Round)
		}
	}
	for round := range rounds {
		wall.Headings = append(wall.Headings, v.T("event.round.short")+strconv.Itoa(round+1))
	}
	for i, standing := range standings {
		cells := make([]wallCell, rounds)
		for _, result := range standing.Results {
			var against string
			if p := e.Snapshot.BySlot()[result.Slot]; p != nil && result.Opponent != nil {
				colour := colours[0]
				if p.FirstID != standing.Participant.ID {
					colour = colours[1]
				}
				against = strconv.Itoa(numbers[result.Opponent.ID]) + v.T("print.initial."+colour)
			}
			cell := &cells[result.Round-1]
			cell.Results = append(cell.Results, wallResult{result, against})
		}
		wall.Rows = append(wall.Rows, wallRow{&standing, i + 1, cells})
	}
	return wall
}

// parts cuts a table into the fewest that fit, of about equal width.
func (t wallTable) parts() (parts []wallTable) {
	columns := len(t.Headings)
	count := (columns + wallColumns - 1) / wallColumns
	for i := range count {
		from, to := i*columns/count, (i+1)*columns/count
		part := wallTable{Group: t.Group, Headings: t.Headings[from:to]}
		for _, row := range t.Rows {
			row.Cells = row.Cells[from:to]
			part.Rows = append(part.Rows, row)
		}
		parts = append(parts, part)
	}
	return parts
}

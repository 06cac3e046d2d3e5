package eventpages

import (
	"fmt"
	"html/template"
	"strconv"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/web/ui"
)

// standingLine is a row of the standings. Its cells of numbers are written here,
// several times faster than by a template; what people typed is left to the template.
type standingLine struct {
	*events.Standing
	Place, Figures     template.HTML
	Link, Name, Handle string
	// Club is left out where a team bears its name.
	Club string
	// Unusual says that the entrant's status deserves a badge.
	Unusual bool
}

// standingLines follows the headings of the "event-standings" partial.
func standingLines(v *ui.Visit, e EventPage, rows []events.Standing, brief bool) []standingLine {
	scored, grouped := !e.Eliminates(), e.Format.Traits().Groups
	recordClass := "centre notation"
	if scored && !brief {
		recordClass += " hide-on-phone"
	}
	lines := make([]standingLine, len(rows))
	for i := range rows {
		row := &rows[i]
		var figures strings.Builder
		if grouped {
			figures.WriteString(numberCell("centre", letters(row.Group)+strconv.Itoa(row.GroupRank)))
		}
		if scored {
			figures.WriteString(numberCell("number event-points", v.Decimal(row.Points)))
		}
		if row.BoardPoints != nil && (brief || !scored) { // Otherwise they are the first tie-break.
			figures.WriteString(numberCell("number", v.Decimal(*row.BoardPoints)))
		}
		if row.Value > 0 && !brief {
			figures.WriteString(numberCell("number muted", strconv.Itoa(row.Value)))
		}
		figures.WriteString(numberCell(recordClass, fmt.Sprintf("%d – %d – %d", row.Won, row.Drawn, row.Lost)))
		if !brief {
			for _, tieBreak := range row.TieBreaks {
				figures.WriteString(numberCell("number muted", v.Decimal(tieBreak.Value)))
			}
		}
		lines[i] = standingLine{
			Standing: row, Link: e.Path + "/entrants/" + row.Player, Name: row.Participant.Name,
			Place: template.HTML(numberCell("number event-rank", strconv.Itoa(row.Rank))), Figures: template.HTML(figures.String()),
			Handle: row.Player, Unusual: row.Status != events.Playing,
		}
		if row.Club != row.Participant.Name {
			lines[i].Club = row.Club
		}
	}
	return lines
}

func numberCell(class, number string) string { return `<td class="` + class + `">` + number + "</td>" }

package api

import (
	"github.com/damiera/damiera/internal/events/swissdesk"
	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/tournament/roster"
)

type rosterRequest struct {
	ID string `path:"id"`
	RosterChoices
}

// RosterChoices correct how a roster is read. Huma fills in only the embedded types that are exported.
type RosterChoices struct {
	Sheet   string   `query:"sheet" doc:"The sheet of a workbook. By default, the first with a header."`
	Columns []string `query:"columns" doc:"What each column holds, from the first: name, club, rating, second_rating, account, card, category, birth_year or ignored; in a team event also team, board or captain."`
	Skip    []int    `query:"skip" doc:"Lines to leave out."`
	Keep    []int    `query:"keep" doc:"Lines to take for entrants, whatever they look like."`
}

func rosterRoutes(s *server) {
	e := s.Events
	handleRoster(s, atDesk("POST /tournaments/{id}/roster/preview", "previewRoster", "Check a roster, row by row"),
		func(c *call, id string, file lists.RosterFile) (lists.RosterPreview, error) {
			return e.Rosters.PreviewRoster(c, c.actor, id, file)
		})
	handleRoster(s, atDesk("POST /tournaments/{id}/roster", "importRoster", "Enter everyone on a roster, or nobody"),
		func(c *call, id string, file lists.RosterFile) (swissdesk.ImportedTournament, error) {
			warnings, err := e.Rosters.ImportRosterFile(c, c.actor, id, file)
			after, err := s.tournamentAfter(c, id, err)
			return swissdesk.ImportedTournament{Tournament: after, Warnings: warnings}, err
		})
}

// handleRoster adds a route whose body is a roster file.
func handleRoster[Out any](s *server, r route, act func(c *call, id string, file lists.RosterFile) (Out, error)) {
	handle(s, takingRoster(r), func(c *call, in *rosterRequest) (none Out, _ error) {
		file, err := in.file(c)
		if err != nil {
			return none, err
		}
		return act(c, in.ID, file)
	})
}

func takingRoster(r route) route {
	r.accepts, r.maxBody = "text/csv", roster.MaxBytes
	r.description = "The body is the file itself: CSV, plain text or an .xlsx workbook, whatever its Content-Type."
	return r
}

func (in RosterChoices) file(c *call) (lists.RosterFile, error) {
	data, err := c.wholeBody()
	choices := roster.Choices{Sheet: in.Sheet, Skip: in.Skip, Keep: in.Keep}
	for _, field := range in.Columns {
		choices.Columns = append(choices.Columns, roster.Field(field))
	}
	return lists.RosterFile{Data: data, Choices: choices, Language: c.language()}, err
}

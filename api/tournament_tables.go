package api

import (
	"github.com/damiera/damiera/internal/events/exports"
	"github.com/damiera/damiera/internal/platform/i18n"
)

// tournamentTableRoutes offers each table as a workbook, and all but the entrants as CSV too.
func tournamentTableRoutes(s *server) {
	language := func(c *call, in *tournamentExport) i18n.Language { return i18n.Match(in.Lang, c.language().Tag()) }
	for _, file := range []struct {
		table           exports.Table
		name, id, about string
	}{
		{exports.Entrants, "entrants", "exportEntrants", "Download the entrants"},
		{exports.Standings, "standings", "exportStandings", "Download the standings"},
		{exports.Pairings, "pairings", "exportPairings", "Download the results"},
		{exports.Boards, "boards", "exportBoards", "Download every board of a team event"},
		{exports.BoardTables, "board-tables", "exportBoardTables", "Download the table of each board"},
		{exports.ClubStandings, "club-standings", "exportClubStandings", "Download the ranking of clubs"},
	} {
		at := "GET /tournaments/{id}/" + file.name
		if file.name != "entrants" {
			handleDownload(s, aboutTournaments(at+".csv", file.id, file.about), "text/csv; charset=utf-8",
				func(c *call, in *tournamentExport) (download, error) {
					return downloadOf(s.Events.Exports.TableCSV(c, in.ID, file.table, language(c, in)))
				})
		}
		handleDownload(s, aboutTournaments(at+".xlsx", file.id+"Workbook", file.about+" as a workbook"), exports.WorkbookType,
			func(c *call, in *tournamentExport) (download, error) {
				return downloadOf(s.Events.Exports.TableWorkbook(c, in.ID, file.table, language(c, in)))
			})
	}
}

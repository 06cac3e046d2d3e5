package api

import (
	"github.com/damiera/damiera/internal/events/exports"
	"github.com/damiera/damiera/internal/platform/i18n"
)

func workbookRoutes(s *server) {
	for _, file := range []struct {
		table           exports.Table
		name, id, about string
	}{
		{exports.Entrants, "entrants", "exportEntrantsWorkbook", "Download the entrants as a workbook"},
		{exports.Standings, "standings", "exportStandingsWorkbook", "Download the standings as a workbook"},
		{exports.Pairings, "pairings", "exportPairingsWorkbook", "Download the results as a workbook"},
	} {
		handleWorkbook(s, aboutTournaments("GET /tournaments/{id}/"+file.name+".xlsx", file.id, file.about), file.table)
	}
}

func handleWorkbook(s *server, r route, table exports.Table) {
	handleDownload(s, r, exports.WorkbookType, func(c *call, in *tournamentExport) (download, error) {
		return downloadOf(s.Events.Exports.TableWorkbook(c, in.ID, table, i18n.Match(in.Lang, c.language().Tag())))
	})
}

package api

import (
	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/platform/i18n"
)

func clubFileRoutes(s *server) {
	handleRoster(s, runningClubs("POST /clubs/{id}/roster/preview", "previewMembers", "See what a list of members would change"),
		func(c *call, id string, file lists.RosterFile) (lists.RosterPreview, error) {
			return s.Clubs.PreviewMembers(c, c.actor, id, file)
		})
	handleRoster(s, runningClubs("POST /clubs/{id}/roster", "importMembers", "Add and update the members on a list, or none"),
		func(c *call, id string, file lists.RosterFile) (lists.RosterPreview, error) {
			return s.Clubs.ImportMembers(c, c.actor, id, file)
		})
	handleDownload(s, runningClubs("GET /clubs/{id}/members.csv", "exportMembers", "Download the members"), "text/csv; charset=utf-8",
		func(c *call, in *tournamentExport) (download, error) {
			return downloadOf(s.Events.Exports.MembersCSV(c, c.actor, in.ID, i18n.Match(in.Lang, c.language().Tag())))
		})
	handleDownload(s, aboutClubs("GET /clubs/{id}/calendar.ics", "exportClubCalendar", "Subscribe to the dates of its events", ""),
		"text/calendar; charset=utf-8", func(c *call, in *byID) (download, error) {
			coming, err := s.Events.Schedules.ComingInClub(c, c.actor, in.ID)
			if err != nil {
				return download{}, err
			}
			return downloadOf(s.Events.Exports.ClubCalendar(c, c.actor, in.ID, s.siteAddress(c.echo.Scheme(), c.echo.Request()), coming))
		})
}

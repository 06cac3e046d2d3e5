package api

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
)

type clubChoice struct {
	ClubID string `json:"club_id" maxLength:"100" doc:"A club to which you belong."`
}

func interclubRoutes(s *server) {
	handleWholeList(s, aboutTournaments("GET /tournaments/{id}/club-standings", "listClubStandings", "Rank the entrants' clubs, if its plan has club_ranking"),
		(*reading.Snapshot).ClubStandings)
	choose := aboutTournaments("POST /tournaments/{id}/play-for", "playForClub", "Choose the club for which you score")
	choose.scope = auth.ScopePlay
	handle(s, choose, func(c *call, in *idWithBody[clubChoice]) (events.Tournament, error) {
		return s.tournamentAfter(c, in.ID, s.Events.Entries.PlayFor(c, c.actor, in.ID, in.Body.ClubID))
	})
}

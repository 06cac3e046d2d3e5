package api

import (
	"net/http"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/friendlies"
	"github.com/damiera/damiera/internal/events/reading"
)

type clubChoice struct {
	ClubID string `json:"club_id" maxLength:"100" doc:"A club to which you belong."`
}

func interclubRoutes(s *server) {
	handleWholeList(s, aboutTournaments("GET /tournaments/{id}/club-standings", "listClubStandings", "Rank the entrants' clubs, if its plan has club_ranking"),
		(*reading.Snapshot).ClubStandings)
	friendly := aboutTournaments("POST /friendlies", "createFriendly", "Set up a match between two clubs, as a team event")
	friendly.scope, friendly.status = auth.ScopeOrganise, http.StatusCreated
	handle(s, friendly, func(c *call, in *withBody[friendlies.Friendly]) (events.Tournament, error) {
		return s.Events.Friendlies.Create(c, c.actor, in.Body)
	})
	choose := aboutTournaments("POST /tournaments/{id}/play-for", "playForClub", "Choose the club for which you score")
	choose.scope = auth.ScopePlay
	handle(s, choose, func(c *call, in *idWithBody[clubChoice]) (events.Tournament, error) {
		return s.tournamentAfter(c, in.ID, s.Events.Entries.PlayFor(c, c.actor, in.ID, in.Body.ClubID))
	})
}

package api

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/teams"
	"github.com/damiera/damiera/internal/platform/paging"
)

const (
	teamsTag      = "Teams"
	teamPath      = "/tournaments/{id}/teams/{username}"
	encounterPath = "/tournaments/{id}/encounters/{encounter}"
)

type (
	encounterSearch struct {
		ID string `path:"id"`
		reading.EncounterQuery
	}
	encounterOfTournament struct {
		ID        string `path:"id"`
		Encounter string `path:"encounter"`
	}
	encounterWithBody[B any] struct {
		ID        string `path:"id"`
		Encounter string `path:"encounter"`
		Body      B
	}
	lineUpOfRound struct {
		ID       string `path:"id"`
		Username string `path:"username"`
		Number   int    `path:"number" doc:"The round, or 0 for the team's next encounter in a bracket."`
		Body     teams.LineUpInput
	}
)

func aboutTeams(at, id, summary string, scope auth.Scope) route {
	return route{at: at, id: id, tag: teamsTag, summary: summary, scope: scope}
}

func teamRoutes(s *server) {
	about, service := aboutTeams, s.Events.Teams
	handleWholeList(s, about("GET /tournaments/{id}/teams", "listTeams", "List its teams, with their players", ""), (*reading.Snapshot).Teams)
	handle(s, creating(about("POST /tournaments/{id}/teams", "addTeam", "Enter a team", auth.ScopeOrganise)),
		func(c *call, in *idWithBody[teams.TeamInput]) (events.Team, error) {
			return service.Add(c, c.actor, in.ID, in.Body)
		})
	handle(s, about("GET "+teamPath, "getTeam", "Read a team", ""), func(c *call, in *entrantOfTournament) (events.Team, error) {
		return fromEvent(s, c, in.ID, func(snap *reading.Snapshot) (events.Team, error) { return snap.Team(in.Username) })
	})
	handle(s, about("PUT "+teamPath, "updateTeam", "Change a team's name, club, captain and players", auth.ScopeOrganise),
		func(c *call, in *entrantWithBody[teams.TeamInput]) (events.Team, error) {
			return service.Update(c, c.actor, in.ID, in.Username, in.Body)
		})
	lineUps := func(c *call, id, handle string) (paging.List[events.LineUp], error) {
		list, err := service.LineUps(c, c.actor, id, handle)
		return paging.Whole(list), err
	}
	handle(s, about("GET "+teamPath+"/line-ups", "listLineUps", "List a team's coming line-ups, as its captain or an organiser", auth.ScopeRead),
		func(c *call, in *entrantOfTournament) (paging.List[events.LineUp], error) {
			return lineUps(c, in.ID, in.Username)
		})
	handle(s, about("PUT "+teamPath+"/line-ups/{number}", "setLineUp", "Give a line-up, as the captain or an organiser", auth.ScopePlay),
		func(c *call, in *lineUpOfRound) (paging.List[events.LineUp], error) {
			if err := service.SetLineUp(c, c.actor, in.ID, in.Username, in.Number, in.Body); err != nil {
				return paging.List[events.LineUp]{}, err
			}
			return lineUps(c, in.ID, in.Username)
		})
	handleWholeList(s, about("GET /tournaments/{id}/board-tables", "listBoardTables", "List the table of each board", ""),
		(*reading.Snapshot).BoardTables)
}

func encounterRoutes(s *server) {
	about, service := aboutTeams, s.Events.Teams
	after := func(c *call, id, encounterID string, actErr error) (events.TeamEncounter, error) {
		if actErr != nil {
			return events.TeamEncounter{}, actErr
		}
		return fromEvent(s, c, id, func(snap *reading.Snapshot) (events.TeamEncounter, error) { return snap.Encounter(encounterID) })
	}
	handle(s, about("GET /tournaments/{id}/encounters", "listEncounters", "List its encounters, with their boards", ""),
		func(c *call, in *encounterSearch) (paging.List[events.TeamEncounter], error) {
			return fromEvent(s, c, in.ID, func(snap *reading.Snapshot) (paging.List[events.TeamEncounter], error) {
				return snap.EncountersPage(in.EncounterQuery)
			})
		})
	handle(s, about("GET "+encounterPath, "getEncounter", "Read an encounter", ""),
		func(c *call, in *encounterOfTournament) (events.TeamEncounter, error) {
			return after(c, in.ID, in.Encounter, nil)
		})
	handle(s, about("POST "+encounterPath+"/seat", "seatEncounter", "Seat its boards before the deadline of line-ups", auth.ScopeOrganise),
		func(c *call, in *encounterOfTournament) (events.TeamEncounter, error) {
			return after(c, in.ID, in.Encounter, service.Seat(c, c.actor, in.ID, in.Encounter))
		})
	handle(s, about("POST "+encounterPath+"/line-up", "reseatTeam", "Change a line-up that is seated", auth.ScopeOrganise),
		func(c *call, in *encounterWithBody[teams.Reseating]) (events.TeamEncounter, error) {
			return after(c, in.ID, in.Encounter, service.Reseat(c, c.actor, in.ID, in.Encounter, in.Body))
		})
	handle(s, about("POST "+encounterPath+"/substitutions", "substitutePlayer", "Put another player on a board", auth.ScopeOrganise),
		func(c *call, in *encounterWithBody[teams.Substitution]) (events.TeamEncounter, error) {
			return after(c, in.ID, in.Encounter, service.Substitute(c, c.actor, in.ID, in.Encounter, in.Body))
		})
}

package api

import (
	"net/http"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
)

type (
	entryRequest struct {
		Code string `json:"code,omitempty" maxLength:"100" doc:"The invitation code, if the event has one. It also lets an outsider into a private event."`
	}
	arenaPauseRequest struct {
		Paused bool `json:"paused"`
	}
	matchTime struct {
		Time time.Time `json:"time"`
	}
)

func enteringRoutes(s *server) {
	playing := func(at, id, summary string) route {
		return route{at: at, id: id, tag: tournamentsTag, summary: summary, scope: auth.ScopePlay}
	}
	e := s.Events
	enter := playing("POST /tournaments/{id}/entries", "enterTournament", "Enter, or join a running arena or Swiss")
	enter.status = http.StatusCreated
	enter.hidesItself = true // The code in the body lets an outsider in.
	handle(s, enter, func(c *call, in *idWithBody[*entryRequest]) (events.Entry, error) {
		return e.Entries.Enter(c, c.actor, in.ID, orEmpty(in.Body).Code)
	})
	handleTournamentAct(s, playing("POST /tournaments/{id}/leave", "leaveTournament", "Leave, or withdraw and forfeit"), e.Entries.Leave)
	handleTournamentAct(s, playing("POST /tournaments/{id}/check-in", "checkIn", "Check in for the draw"), e.Entries.CheckIn)
	handle(s, playing("POST /tournaments/{id}/availability", "pauseInArena", "Pause in an arena, or play on"),
		func(c *call, in *idWithBody[arenaPauseRequest]) (events.Tournament, error) {
			return s.tournamentAfter(c, in.ID, e.Entries.SetPaused(c, c.actor, in.ID, in.Body.Paused))
		})
	handle(s, playing("POST /matches/{id}/proposal", "proposeTime", "Propose a time for a league match"),
		func(c *call, in *idWithBody[matchTime]) (events.Fixture, error) {
			return s.fixtureAfter(c, in.ID, e.League.ProposeTime(c, c.actor, in.ID, in.Body.Time))
		})
	handle(s, playing("POST /matches/{id}/proposal/accept", "acceptTime", "Accept the time that your opponent proposed"),
		func(c *call, in *idWithBody[matchTime]) (events.Fixture, error) {
			return s.fixtureAfter(c, in.ID, e.League.AcceptTime(c, c.actor, in.ID, in.Body.Time))
		})
}

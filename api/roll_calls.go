package api

import (
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/rollcall"
)

func rollCallRoutes(s *server) {
	rolls := s.Events.Rolls
	handle(s, atDesk("GET /tournaments/{id}/attendance", "getAttendance", "List who may come to a ladder's next round"),
		func(c *call, in *byID) (rollcall.Roll, error) { return rolls.Get(c, c.actor, in.ID) })
	handle(s, atDesk("PUT /tournaments/{id}/attendance", "setAttendance", "Say who has come, and have them paired as a draft"),
		func(c *call, in *idWithBody[rollcall.RollCall]) (events.Tournament, error) {
			return s.tournamentAfter(c, in.ID, rolls.Call(c, c.actor, in.ID, in.Body))
		})
}

package api

import (
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/platform/paging"
)

// maxTicksBody has room for every member of the largest club.
const maxTicksBody = 256 << 10

type eventMemberSearch struct {
	ID     string `path:"id"`
	Search string `query:"q" maxLength:"100" doc:"Parts of a name."`
	paging.Request
}

func tickRoutes(s *server) {
	e := s.Events
	handle(s, atDesk("GET /tournaments/{id}/members", "listEventMembers", "List its club's members, and who of them is in"),
		func(c *call, in *eventMemberSearch) (paging.List[entries.EventMember], error) {
			return pageOf[entries.EventMember](in.Request)(e.Entries.Members(c, c.actor, in.ID, in.Search))
		})
	tick := atDesk("POST /tournaments/{id}/members", "tickMembers", "Enter and take out many of its club's members at once")
	tick.maxBody = maxTicksBody
	handle(s, tick, func(c *call, in *idWithBody[entries.Ticks]) (events.Tournament, error) {
		return s.tournamentAfter(c, in.ID, e.Entries.Tick(c, c.actor, in.ID, in.Body))
	})
}

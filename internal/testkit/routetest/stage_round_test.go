package routetest

import (
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

var _ = stagePart(func(s *stage, owner, _ *apptest.Client) {
	event := webtest.NewEvent(owner, webtest.InRoom(tournament.RoundRobin)).Guests(2).Start()
	s.things["short-code"] = s.Event(event.ID).Row.ShortCode
	s.things["board-card"] = owner.Get(event.Path + "/board-cards").String("items.0.token")
	owner.Post("/board-cards/"+s.things["board-card"]+"/reports", JSON{"outcome": "first"}).Want(204)
	s.things["result-report"] = owner.Get(event.Path + "/result-reports").String("items.0.id")
})

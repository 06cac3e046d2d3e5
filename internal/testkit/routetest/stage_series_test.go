package routetest

import (
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

var _ = stagePart(func(s *stage, owner, _ *apptest.Client) {
	for _, thing := range []string{"series", "spare-series", "other-spare-series"} {
		s.things[thing] = owner.Post("/series", JSON{"name": "Test"}).Want(201).String("id")
	}
	plan := webtest.InRoom(tournament.RoundRobin)
	plan.SeriesID = s.things["series"]
	s.things["series/events"] = webtest.NewEvent(owner, plan).Guests(2).Start().PlayRounds(1).ID
	// A series of its own, from which no route takes the tournament.
	s.things["ranking"] = owner.Post("/series", JSON{"name": "Test"}).Want(201).String("id")
	owner.Do("PUT", "/series/"+s.things["ranking"]+"/events/"+s.things["series/events"], nil).OK()
	s.things["series/players"] = owner.Get("/series/" + plan.SeriesID + "/standings").String("items.0.player")
})

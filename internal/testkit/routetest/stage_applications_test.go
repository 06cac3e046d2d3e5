package routetest

import "github.com/damiera/damiera/internal/testkit/apptest"

var _ = stagePart(func(s *stage, owner, _ *apptest.Client) {
	plan := JSON{"name": "Open", "format": "swiss", "rounds": 1, "over_the_board": true, "applications": true}
	s.things["open"] = owner.Post("/tournaments", plan).Want(201).String("id")
	s.things["applications"] = s.Stranger().Post("/tournaments/"+s.things["open"]+"/applications", JSON{"name": "Test"}).Want(201).String("id")
})

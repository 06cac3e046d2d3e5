package routetest

import "github.com/damiera/damiera/internal/testkit/apptest"

var _ = stagePart(func(s *stage, owner, _ *apptest.Client) {
	plan := JSON{"name": "Teams", "format": "round_robin", "boards": 2, "over_the_board": true}
	s.things["team-event"] = owner.Post("/tournaments", plan).Want(201).String("id")
	path := "/tournaments/" + s.things["team-event"]
	for _, name := range []string{"North", "South"} {
		players := []JSON{{"name": name + " One"}, {"name": name + " Two"}, {"name": name + " Three"}}
		s.things["teams"] = owner.Post(path+"/teams", JSON{"name": name, "players": players}).Want(201).String("player")
	}
	owner.Post(path+"/start", nil).OK()
	s.things["encounters"] = owner.Get(path + "/encounters").String("items.0.id")
})

package routetest

import "github.com/damiera/damiera/internal/testkit/apptest"

var _ = stagePart(func(s *stage, owner, _ *apptest.Client) {
	id := owner.Post("/tournaments", JSON{"name": "In a room", "format": "round_robin", "over_the_board": true}).Want(201).String("id")
	for _, thing := range []string{"person", "erased", "erased-by-form"} {
		s.things[thing] = owner.Post("/tournaments/"+id+"/entrants", JSON{"name": "Test " + thing}).Want(201).String("player")
	}
})

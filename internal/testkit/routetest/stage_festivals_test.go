package routetest

import "github.com/damiera/damiera/internal/testkit/apptest"

var _ = stagePart(func(s *stage, owner, _ *apptest.Client) {
	for _, thing := range []string{"festivals", "spare-festival", "other-spare-festival"} {
		s.things[thing] = owner.Post("/festivals", JSON{"name": "Test"}).Want(201).String("id")
	}
	s.things["festivals/sections"] = owner.Post("/festivals/"+s.things["festivals"]+"/sections", JSON{"name": "Test", "takes_rest": true}).
		Want(201).String("sections.0.id")
})

package routetest

import "github.com/damiera/damiera/internal/testkit/apptest"

var _ = stagePart(func(s *stage, owner, _ *apptest.Client) {
	s.things["disposable"] = owner.Post("/tournaments", JSON{"name": "Disposable", "format": "round_robin"}).Want(201).String("id")
})

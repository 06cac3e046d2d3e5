package routetest

import "github.com/damiera/damiera/internal/testkit/apptest"

var _ = stagePart(func(s *stage, owner, _ *apptest.Client) {
	s.things["puzzles"] = owner.Get("/puzzles/daily").OK().String("id")
})

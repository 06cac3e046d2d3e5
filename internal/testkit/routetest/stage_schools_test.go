package routetest

import "github.com/damiera/damiera/internal/testkit/apptest"

var _ = stagePart(func(s *stage, owner, _ *apptest.Client) {
	s.things["school"] = owner.Post("/clubs", JSON{"name": "Test school"}).Want(201).String("id")
	s.things["pupils"] = owner.Pupil(s.things["school"], "Test Pupil").Username
})

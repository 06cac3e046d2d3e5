package routetest

import "github.com/damiera/damiera/internal/testkit/apptest"

var _ = stagePart(func(s *stage, owner, _ *apptest.Client) {
	s.things["schedules"] = owner.Post("/schedules", JSON{
		"plan": JSON{"name": "Evening", "format": "round_robin"}, "first_start": "2030-06-06T21:00", "time_zone": "UTC", "repeat": "weekly",
	}).Want(201).String("id")
	s.things["schedules/dates"] = "2030-06-13"
})

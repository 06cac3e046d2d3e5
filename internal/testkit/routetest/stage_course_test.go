package routetest

import "github.com/damiera/damiera/internal/testkit/apptest"

var _ = stagePart(func(s *stage, _, _ *apptest.Client) { s.things["lesson"] = "man" })

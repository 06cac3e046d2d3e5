package routetest

import (
	"strings"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

// The webhooks name the stage's own server, and belong to a tournament in which nothing happens.
var _ = stagePart(func(s *stage, owner, _ *apptest.Client) {
	s.things["hooked"] = owner.Post("/tournaments", JSON{"name": "Test", "format": "round_robin"}).Want(201).String("id")
	path := "/tournaments/" + s.things["hooked"] + "/webhooks"
	for _, thing := range []string{"webhooks", "spare-webhook", "other-spare-webhook"} {
		address := strings.Replace(s.URL, "127.0.0.1", "localhost", 1) + "/" + thing
		s.things[thing] = owner.Post(path, JSON{"url": address}).Want(201).String("id")
	}
	s.things["deliveries"] = owner.Post(path+"/"+s.things["webhooks"]+"/test", nil).OK().String("id")
})

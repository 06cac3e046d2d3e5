package routetest

import (
	"strings"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

// The subscription names the stage's own server, and is sent nothing but tests.
var _ = stagePart(func(s *stage, owner, _ *apptest.Client) {
	owner.Do("PATCH", "/me/notifications", JSON{"push": []string{}}).OK()
	device := apptest.NewDevice(s.t).Subscription()
	device["endpoint"] = strings.Replace(s.URL, "127.0.0.1", "localhost", 1) + "/push"
	s.things["push-subscriptions"] = owner.Post("/me/push-subscriptions", device).Want(201).String("id")
	s.things["devices"] = s.things["push-subscriptions"]
})

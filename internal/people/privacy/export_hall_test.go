package privacy_test

import (
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestTheDownloadHoldsFestivalsAndWebhooksWithoutTheirSecrets(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		organiser := site.Register("test-organiser").Login()
		organiser.Post("/festivals", apptest.JSON{"name": "Test festival"}).Want(201)
		event := organiser.Post("/tournaments", apptest.JSON{"name": "Test", "format": "round_robin"}).Want(201).String("id")
		// Nothing happens in the event, so nothing is sent there.
		address := site.URL + "/test-hook"
		secret := organiser.Post("/tournaments/"+event+"/webhooks", apptest.JSON{"url": address}).Want(201).String("secret")
		data := organiser.Get("/me/export").OK()
		if data.String("festivals.0.name") != "Test festival" || data.String("webhooks.0.url") != address || strings.Contains(string(data.Body), secret) {
			t.Errorf("got %s", data.Body)
		}
	}, apptest.CallsLoopback)
}

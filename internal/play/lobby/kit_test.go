package lobby_test

import (
	"net/http"
	"testing"

	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

type JSON = apptest.JSON

var blitz = JSON{"clock": JSON{"initial_seconds": 180}}

// offer makes a challenge, and returns its path.
func offer(c *apptest.Client, request JSON) string {
	return "/challenges/" + c.Post("/challenges", request).Want(http.StatusCreated).String("id")
}

// seek asks for quick pairing, and returns the path of the wait.
func seek(c *apptest.Client, rules JSON) string {
	return "/challenges/" + c.Post("/quick-pairings", JSON{"rules": rules}).Want(http.StatusCreated).String("id")
}

func firstGame(site *apptest.Site, challenge string) *play.Game {
	return site.Game(site.Match(site.Stranger().Get(challenge).OK().String("match_id")).Games[0])
}

// arrive keeps a player on the site, as an open page does, until they leave.
func arrive(c *apptest.Client) (leave func()) {
	disconnect := c.Site.Presence.Connect(c.ID)
	c.Site.Settle()
	return func() {
		disconnect()
		for range 3 {
			c.Site.Settle()
		}
	}
}

func wantStatus(t *testing.T, site *apptest.Site, want string, challenges ...string) {
	t.Helper()
	for i, challenge := range challenges {
		if got := site.Stranger().Get(challenge).OK().String("status"); got != want {
			t.Errorf("challenge %d is %s, want %s", i+1, got, want)
		}
	}
}

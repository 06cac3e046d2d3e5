package playpages_test

import (
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

var square = browsertest.Square

// newSite runs on fake time, so that a slow machine loses no game.
func newSite(t *testing.T) *apptest.Site { return apptest.New(t, apptest.FakeTime) }

// phone is a player's phone, in Italian.
func phone(player *apptest.Client) *browsertest.Page {
	return webtest.Browser(player).Phone().Language("it")
}

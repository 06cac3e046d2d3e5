package browser

import (
	"testing"

	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

var square = browsertest.Square

// newSite runs on fake time, so that a slow machine loses no game.
func newSite(t *testing.T) *apptest.Site { return apptest.New(t, apptest.FakeTime) }

// table is a game that has begun, with its players by colour.
type table struct {
	site         *apptest.Site
	id, path     string
	white, black *apptest.Client
}

func sitDown(site *apptest.Site, rules apptest.JSON) table {
	site.T.Helper()
	all := site.RegisterAll("tester-one", "tester-two")
	game := all["tester-one"].Challenge(all["tester-two"], rules)
	return table{site: site, id: game.ID, path: "/games/" + game.ID, white: all[game.White], black: all[game.Black]}
}

func clock(seconds, increment int) apptest.JSON {
	return apptest.JSON{"initial_seconds": seconds, "increment_seconds": increment}
}

func (g table) open(player *apptest.Client) *browsertest.Page {
	g.site.T.Helper()
	return webtest.Browser(player).Go(g.path)
}

// phone is a player's phone, in Italian.
func phone(player *apptest.Client) *browsertest.Page {
	return webtest.Browser(player).Phone().Language("it")
}

// play makes moves through the API.
func (g table) play(moves ...string) *play.Game {
	g.site.T.Helper()
	return apptest.Players{g.white.Username: g.white, g.black.Username: g.black}.Play(g.site.Game(g.id), moves...)
}

// wantMove waits for the server to have stored a ply, counted from 1, and checks it.
func (g table) wantMove(ply int, want string) {
	g.site.T.Helper()
	g.site.Eventually("the move "+want+" arrives", func() bool { return g.site.Game(g.id).Ply >= ply })
	if got := g.site.Game(g.id).Moves[ply-1]; got != want {
		g.site.T.Fatalf("ply %d is %s, want %s", ply, got, want)
	}
}

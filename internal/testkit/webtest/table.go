package webtest

import (
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
)

// Table is a game that has begun, with its players by colour.
type Table struct {
	Site         *apptest.Site
	ID, Path     string
	MatchID      string
	White, Black *apptest.Client
}

// SitDown registers tester-one and tester-two, and starts a match between them.
func SitDown(site *apptest.Site, rules apptest.JSON) Table {
	site.T.Helper()
	all := site.RegisterAll("tester-one", "tester-two")
	game := all["tester-one"].Challenge(all["tester-two"], rules)
	return Table{Site: site, ID: game.ID, Path: "/games/" + game.ID, MatchID: game.MatchID, White: all[game.White], Black: all[game.Black]}
}

// Clock is the clock of a match's rules.
func Clock(seconds, increment int) apptest.JSON {
	return apptest.JSON{"initial_seconds": seconds, "increment_seconds": increment}
}

// Open shows the game in a player's browser.
func (g Table) Open(player *apptest.Client) *browsertest.Page {
	g.Site.T.Helper()
	return Browser(player).Go(g.Path)
}

// Play makes moves through the API.
func (g Table) Play(moves ...string) *play.Game {
	g.Site.T.Helper()
	return apptest.Players{g.White.Username: g.White, g.Black.Username: g.Black}.Play(g.Site.Game(g.ID), moves...)
}

// WantMove waits for the server to have stored a ply, counted from 1, and checks it.
func (g Table) WantMove(ply int, want string) {
	g.Site.T.Helper()
	g.Site.Eventually("the move "+want+" arrives", func() bool { return g.Site.Game(g.ID).Ply >= ply })
	if got := g.Site.Game(g.ID).Moves[ply-1]; got != want {
		g.Site.T.Fatalf("ply %d is %s, want %s", ply, got, want)
	}
}

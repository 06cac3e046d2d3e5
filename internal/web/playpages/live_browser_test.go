package playpages_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestAFlagFalls(t *testing.T) {
	t.Parallel()
	g := webtest.SitDown(newSite(t), apptest.JSON{"clock": webtest.Clock(60, 0)})
	white := g.Open(g.White)
	white.Click(`[action$="/ready"] button`)
	white.WaitText("#turning-up", "Waiting for "+g.Black.Username)
	white.Move("22-19")
	g.WantMove(1, "22-19")
	g.Play("9-13")
	white.Wait(".seat.white .clock.running")
	white.WaitGone("#turning-up")

	g.Site.Advance(55 * time.Second)
	g.Black.Post(g.Path+"/draw/offer", nil).OK()
	white.Wait(".seat.white .clock.low")
	white.WaitText("#announcements", "short of time")

	g.Site.Advance(7 * time.Second)
	white.WaitText("#ending", g.Black.Username+" won on time")
	if got := white.Text(".seat.white .clock"); got != "0:00.0" || white.Count(".square.movable") != 0 {
		t.Errorf("the clock shows %s, or the board still offers moves", got)
	}
}

func TestReconnectingInMidGameWithASpectator(t *testing.T) {
	t.Parallel()
	g := webtest.SitDown(newSite(t), apptest.JSON{"clock": webtest.Clock(600, 0)})
	playerLine, spectatorLine := newLine(t, g.Site), newLine(t, g.Site)
	g.Play("22-19")
	// A browser is logged in by the site's own address; a cookie does not tell ports apart.
	white := webtest.Browser(g.White).Through(playerLine.url).Go(g.Path)
	spectator := browsertest.New(t, spectatorLine.url).Go(g.Path)
	g.Play("9-13")
	white.Wait(".square.movable")
	spectator.WaitText(".move-list", "9-13")

	playerLine.set(false)
	white.Wait("#offline")
	white.Move("23-20")
	if game := g.Site.Game(g.ID); game.Ply != 2 || game.Status != "active" {
		t.Fatalf("with the line cut the game became %v, %s", game.Moves, game.Status)
	}
	playerLine.set(true)
	spectator.WaitText(".move-list", "23-20")
	white.WaitGone("#offline")

	playerLine.set(false)
	spectatorLine.set(false)
	spectator.Wait("#offline")
	game := g.Play("5-9", "21-17", "10-14")
	playerLine.set(true)
	spectatorLine.set(true)
	for _, page := range []*browsertest.Page{white, spectator} {
		page.Wait(`.board[data-fen="` + game.FEN + `"]`)
		if got := page.Text(".move-list"); got != "1. 22-19 9-13 2. 23-20 5-9 3. 21-17 10-14" {
			t.Errorf("the moves are %q", got)
		}
	}
	white.Move("19x10")
	spectator.WaitText(".move-list", "19x10")
}

func TestAMoveSurvivesALineThatDiesInSilence(t *testing.T) {
	t.Parallel()
	g := webtest.SitDown(newSite(t), nil)
	wire := newLine(t, g.Site)
	white := webtest.Browser(g.White).Through(wire.url).Go(g.Path)
	g.Play("22-19", "9-13")
	white.WaitText(".move-list", "9-13")
	wire.strand()
	white.Move("23-20")
	g.WantMove(3, "23-20")
	white.WaitText(".move-list", "23-20")
}

func TestAPlayerIsToldOfAChallengeAndTakenToATournamentGame(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	reader, other := site.Register("tester-reading"), site.Register("tester-other")
	page := webtest.Browser(reader).Go("/rules/matches")
	id := other.Post("/challenges", apptest.JSON{"opponent": reader.Username}).String("id")
	page.WaitText(".toast", "tester-other challenges you")
	page.WaitText("#agenda-count", "1")
	other.Post("/challenges/"+id+"/cancel", nil).OK()
	page.WaitGone(".toast")

	event := "/tournaments/" + other.Post("/tournaments", apptest.JSON{"name": "Test", "format": "single_elimination"}).
		Want(http.StatusCreated).String("id")
	reader.Post(event+"/entries", nil)
	other.Post(event+"/entries", nil)
	other.Post(event+"/start", nil).OK()
	page.WaitPath("/games/")
	page.Wait(`[action$="/ready"]`)

	page.Go(event).WaitText(".toast", "Test has started")
	site.Eventually("the notice is dismissed", func() bool { return reader.Get("/me/agenda").Len("notices") == 0 })

	// Whoever walks away is reminded, not dragged back.
	page.Go("/rules/matches").WaitText(".toast", "Your game against tester-other is on")
}

func TestTheDrawCountersAppearOnceTheyMatter(t *testing.T) {
	t.Parallel()
	g := webtest.SitDown(newSite(t), apptest.JSON{"fen": "W:WK32:BK1", "repetitions": 9})
	spectator := browsertest.New(t, g.Site.URL).Go(g.Path)
	if spectator.Count(".game-counters") != 0 {
		t.Error("the counters show from the start")
	}
	for range 5 {
		g.Play("32-28", "1-5", "28-32", "5-1")
	}
	spectator.WaitText(".game-counters", "Same position 6 times; 9 is a draw. Move 10 of 40")
}

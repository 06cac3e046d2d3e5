package playpages_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestATakebackDropsThePremoveAndTheMoveThatWaitedOffline(t *testing.T) {
	t.Parallel()
	g := webtest.SitDown(newSite(t), apptest.JSON{"rated": false, "clock": webtest.Clock(600, 0)})
	start := `.board[data-fen="` + g.Site.Game(g.ID).FEN + `"]`
	g.Black.Post(g.Path+"/ready", nil).OK()
	g.White.Post(g.Path+"/ready", nil).OK()
	wire := newLine(t, g.Site)
	white, black := phone(g.White).Through(wire.url).Go(g.Path), phone(g.Black).Go(g.Path)
	white.Wait("#takeback button:disabled")
	white.Move("22-18")
	g.WantMove(1, "22-18")
	white.Wait("#takeback button:enabled")
	white.Click(square(24))
	white.Click(square(20))
	white.Wait(".square.premove")
	white.Click("#takeback button")
	white.WaitText("#takeback", "Ritiro chiesto")
	black.WaitText("#takeback-asked", "chiede di ritirare")
	black.Glance("takeback-asked")
	black.Audit()
	black.Click("#takeback-asked .primary")
	white.WaitText(".board-hint", "è stata ritirata")
	white.Wait(".seat.white .clock.running")
	white.Glance("taken-back")
	black.Wait(start)
	black.WaitGone(".move-list .move")
	white.Move("22-18")
	g.WantMove(1, "22-18")
	black.Move("12-16")
	white.WaitText(".move-list", "12-16")

	// Its ply and its position come again, but the move that waited was made before the takeback.
	wire.set(false)
	white.Wait("#offline")
	white.Move("21-17")
	white.Do(chromedp.Navigate("about:blank"))
	g.Play("21-17")
	seen := apptest.JSON{"ply": 3, "takebacks": 1}
	g.White.Post(g.Path+"/takeback/offer", seen).OK()
	g.Black.Post(g.Path+"/takeback/accept", seen).OK()
	wire.set(true)
	white.Go(g.Path).WaitText(".board-hint", "non è stata giocata")
	white.Move("23-19")
	g.WantMove(3, "23-19")
}

func TestWithoutScriptsAMoveIsUndoneAgainstTheComputerAndItsOldFormIsRefused(t *testing.T) {
	site := apptest.New(t)
	browser := webtest.Stranger(site)
	path := browser.Get("/").Submit("/first-move", "move", "22-18").Path
	old := browser.Get(path).Submit("/takeback").Says("Your turn")
	old.Submit("/move", "move", "22-18").Submit("/takeback")
	old.Submit("/move", "move", "22-18").Want(http.StatusConflict, "has been taken back")
}

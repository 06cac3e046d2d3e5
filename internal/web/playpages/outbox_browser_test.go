package playpages_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestAMoveMadeOfflineOutlivesItsTabsWhileTheClockRuns(t *testing.T) {
	t.Parallel()
	g := webtest.SitDown(newSite(t), apptest.JSON{"clock": webtest.Clock(600, 0)})
	g.Play("22-19", "9-13")
	wire := newLine(t, g.Site)
	white := phone(g.White).Through(wire.url).Go(g.Path)
	other := white.NewTab().Go(g.Path)

	wire.set(false)
	white.Wait("#offline")
	white.Move("23-20")
	white.WaitText("#offline", "La tua mossa partirà")
	white.InView(".board", "#offline", ".game-move-waits")
	white.Glance("offline")
	reading := white.Text(".seat.white .clock.running")
	white.WaitUntil(fmt.Sprintf("document.querySelector('.seat.white .clock').textContent !== %q", reading))
	other.Wait(square(20) + " .white-man")
	if other.Count(".square.movable") != 0 {
		t.Error("the other tab offers a second move")
	}

	for _, tab := range []*browsertest.Page{white, other} {
		tab.Do(chromedp.Navigate("about:blank"))
	}
	wire.set(true)
	white.Go(g.Path)
	other.Go(g.Path)
	g.WantMove(3, "23-20")
	g.Play("5-9")
	white.WaitText(".move-list", "5-9")

	// The player moves on another device, and the move that waited here is not played in the new position.
	wire.set(false)
	white.Wait("#offline")
	white.Move("21-17")
	white.Do(chromedp.Navigate("about:blank"))
	other.Do(chromedp.Navigate("about:blank"))
	g.Play("20-16", "1-5")
	wire.set(true)
	white.Go(g.Path).WaitText(".board-hint", "non è stata giocata")
	white.Move("24-20")
	g.WantMove(7, "24-20")
}

func TestABoardSaysThatItsSessionHasEndedOrItsPlayerIsSuspended(t *testing.T) {
	t.Parallel()
	g := webtest.SitDown(newSite(t), nil)
	wire := newLine(t, g.Site)
	white, black := phone(g.White).Through(wire.url).Go(g.Path), phone(g.Black).Go(g.Path)

	wire.set(false)
	white.Wait("#offline")
	white.Move("22-19")
	webtest.As(g.White).Get("/account").Submit("/end-others")
	wire.set(true)
	white.WaitText("#session-ended", "La tua sessione è terminata")
	white.Click(square(21))
	white.WaitText(".board-hint", "Senza accesso")
	white.InView(".board", "#session-ended")
	white.Glance("session-ended")
	white.Follow("#session-ended a")
	white.Fill("#username", g.White.Username)
	white.Fill("#password", apptest.Password)
	white.Follow("main form button")
	g.WantMove(1, "22-19")

	black.Wait(".square.movable")
	g.Site.Admin("tester-admin").Do(http.MethodPut, "/admin/players/"+g.Black.Username+"/suspension", apptest.JSON{}).
		Want(http.StatusNoContent)
	for _, page := range []*browsertest.Page{black, white} {
		page.WaitText("#panel", g.Black.Username+" è sospeso")
		if page.Count(".square.movable, #session-ended") != 0 {
			t.Error("the board offers a move, or a login")
		}
	}
	black.InView("#suspended-black")
	black.Glance("suspended")
}

package browser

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
	g := sitDown(newSite(t), apptest.JSON{"clock": clock(600, 0)})
	g.play("22-19", "9-13")
	wire := newLine(t, g.site)
	white := phone(g.white).Through(wire.url).Go(g.path)
	other := white.NewTab().Go(g.path)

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
	white.Go(g.path)
	other.Go(g.path)
	g.wantMove(3, "23-20")
	g.play("5-9")
	white.WaitText(".move-list", "5-9")

	// The player moves on another device, and the move that waited here is not played in the new position.
	wire.set(false)
	white.Wait("#offline")
	white.Move("21-17")
	white.Do(chromedp.Navigate("about:blank"))
	other.Do(chromedp.Navigate("about:blank"))
	g.play("20-16", "1-5")
	wire.set(true)
	white.Go(g.path).WaitText(".board-hint", "non è stata giocata")
	white.Move("24-20")
	g.wantMove(7, "24-20")
}

func TestABoardSaysThatItsSessionHasEndedOrItsPlayerIsSuspended(t *testing.T) {
	t.Parallel()
	g := sitDown(newSite(t), nil)
	wire := newLine(t, g.site)
	white, black := phone(g.white).Through(wire.url).Go(g.path), phone(g.black).Go(g.path)

	wire.set(false)
	white.Wait("#offline")
	white.Move("22-19")
	webtest.As(g.white).Get("/account").Submit("/end-others")
	wire.set(true)
	white.WaitText("#session-ended", "La tua sessione è terminata")
	white.Click(square(21))
	white.WaitText(".board-hint", "Senza accesso")
	white.InView(".board", "#session-ended")
	white.Glance("session-ended")
	white.Follow("#session-ended a")
	white.Fill("#username", g.white.Username)
	white.Fill("#password", apptest.Password)
	white.Follow("main form button")
	g.wantMove(1, "22-19")

	black.Wait(".square.movable")
	g.site.Admin("tester-admin").Do(http.MethodPut, "/admin/players/"+g.black.Username+"/suspension", apptest.JSON{}).
		Want(http.StatusNoContent)
	for _, page := range []*browsertest.Page{black, white} {
		page.WaitText("#panel", g.black.Username+" è sospeso")
		if page.Count(".square.movable, #session-ended") != 0 {
			t.Error("the board offers a move, or a login")
		}
	}
	black.InView("#suspended-black")
	black.Glance("suspended")
}

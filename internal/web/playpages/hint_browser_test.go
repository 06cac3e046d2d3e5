package playpages_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

// wantHint waits for a reason, and checks that it shows no number and so many arrows. It then clears it.
func wantHint(t *testing.T, page *browsertest.Page, reason string, arrows int) {
	t.Helper()
	page.WaitText(".board-hint", reason)
	page.InView(".board", ".board-hint")
	var seen string
	page.Eval("document.querySelector('.board-hint p').firstChild.data", &seen)
	if got := page.Count(".board-arrows polygon"); got != arrows || strings.ContainsAny(seen, "0123456789") {
		t.Errorf("%q comes with %d arrows, want %d and no number", seen, got, arrows)
	}
	page.Glance("hint-" + reason)
	page.Keys(kb.Escape)
	page.WaitGone(".board-arrows")
}

func TestEveryFailedAttemptGetsItsReason(t *testing.T) {
	t.Parallel()
	// White can play 19-14, 21-17 and 21-18. The man on 25 is blocked, and that on 32 faces a king.
	g := webtest.SitDown(newSite(t), apptest.JSON{"fen": "W:W19,21,25,32:B1,12,15,K28"})
	white := phone(g.White).Go(g.Path)
	tap := func(squares ...int) {
		for _, number := range squares {
			white.Click(square(number))
		}
	}

	white.DragBy(square(21), 0, -1)
	wantHint(t, white, "sulle caselle scure", 2)
	tap(21)
	white.ClickBeside(square(21), 1, 0)
	wantHint(t, white, "sulle caselle scure", 2)
	tap(21, 13)
	wantHint(t, white, "mai dritto né di lato", 2)
	white.Drag(square(21), square(26))
	wantHint(t, white, "solo in avanti", 2)
	tap(21, 14)
	wantHint(t, white, "si sposta di una casella", 2)
	tap(19, 15)
	wantHint(t, white, "è occupata", 1)
	white.Drag(square(25), square(21))
	wantHint(t, white, "è occupata", 3)
	tap(15)
	wantHint(t, white, "tu hai il Bianco", 3)
	tap(10)
	wantHint(t, white, "Scegli prima", 3)
	tap(32, 23)
	wantHint(t, white, "non può prendere la dama", 3)

	white.Eval(`document.querySelector('[data-square="25"]').focus()`, nil)
	white.Keys(kb.Enter)
	white.WaitText(".board-hint .visually-hidden", "Puoi giocare: 19 14, 21 17, 21 18")
	white.Audit()
	wantHint(t, white, "è bloccato", 3)

	white.Move("19-14")
	g.WantMove(1, "19-14")
	white.WaitText(".game-turn", "Muove il Nero")
	tap(21)
	wantHint(t, white, "Non tocca a te: aspetta", 0)
	tap(25, 21, 14, 19)
	white.WaitText(".board-hint", "partirà al tuo turno")
	g.Play("1-5")
	wantHint(t, white, "non è partita. La pedina muove", 2)

	white.Click(`[data-step="first"]`)
	white.Eval("scrollTo(0, 0)", nil)
	tap(21)
	wantHint(t, white, "posizione passata", 0)

	spectator := browsertest.New(t, g.Site.URL).Phone().Language("it").Go(g.Path)
	spectator.Click(square(21))
	wantHint(t, spectator, "Stai guardando", 0)
}

func TestTheItalianPrioritiesArePointedOut(t *testing.T) {
	t.Parallel()
	// Both routes of the king take three pieces, two of them kings. The man on 32 could take three, and that on 25 none.
	g := webtest.SitDown(newSite(t), apptest.JSON{"fen": "W:W25,K29,32:B10,K12,K18,19,K26,28"})
	white := phone(g.White).Go(g.Path)
	white.Click(square(25))
	wantHint(t, white, "La presa è obbligatoria", 1)
	white.Click(square(32))
	wantHint(t, white, "prendere con la dama", 1)
	for _, number := range []int{29, 22, 15} {
		white.Click(square(number))
	}
	white.Wait(square(22) + ".selected")
	wantHint(t, white, "incontra prima una dama", 1)
}

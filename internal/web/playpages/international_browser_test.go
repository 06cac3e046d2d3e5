package playpages_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

// twoCaptures has two moves from 47 to 36, each of which may first land on 38 or 33.
const twoCaptures = "W:WK47:B14,19,29,31,42"

func sitAtLargeBoard(t *testing.T, fen string) webtest.Table {
	t.Helper()
	return webtest.SitDown(newSite(t), apptest.JSON{"variant": "international", "fen": fen})
}

func wantMarked(t *testing.T, page *browsertest.Page, mark, want string) {
	t.Helper()
	var got string
	page.Eval(`[...document.querySelectorAll('.square.`+mark+`')].map(({dataset}) => dataset.square).join(' ')`, &got)
	if got != want {
		t.Errorf("the squares marked %s are %q, want %q", mark, got, want)
	}
}

func TestAGameWithFlyingCapturesOnAPhone(t *testing.T) {
	t.Parallel()
	g := sitAtLargeBoard(t, "W:W10,45:B9,22,32")
	white, black := phone(g.White).Go(g.Path), phone(g.Black).Go(g.Path)
	white.InView(".board", square(1), square(50), ".game-turn")
	white.Drag(square(10), square(14))
	wantHint(t, white, "all’indietro solo per prendere", 2)
	white.Move("10-5")
	black.Move("9-14")

	white.Click(square(5) + ".compulsory")
	white.Wait(square(5) + ".selected")
	wantMarked(t, white, "target", "19 23 28")
	wantMarked(t, white, "destination", "6 11 17 37 41 46")
	white.Glance("international-landings")
	white.Audit()
	white.Click(square(23))
	white.Wait(square(14) + " .jumped")
	wantMarked(t, white, "target", "37 41 46")
	white.Click(square(46))
	g.WantMove(3, "5x19x46")

	black.Move("22-28")
	white.Wait(square(46) + ".compulsory")
	white.Drag(square(46), square(10))
	g.WantMove(5, "46x10")
	black.WaitText("#ending", "per cattura di tutti i pezzi")
	black.Glance("international-ended")
}

func TestThePlayerTellsApartTwoCapturesWithTheSameEnds(t *testing.T) {
	t.Parallel()
	g := sitAtLargeBoard(t, twoCaptures)
	white := phone(g.White).Go(g.Path)
	white.Click(square(47) + ".movable")
	white.Click(square(36))
	white.WaitText(".board-hint .visually-hidden", "47 38 20 9 36, 47 38 24 13 36")
	wantHint(t, white, "Più percorsi finiscono lì", 2)

	// By the keyboard: 47, then up three rows to 32 and right to 33.
	white.Eval(`document.querySelector('[data-square="47"]').focus()`, nil)
	white.Keys(kb.Enter, kb.ArrowUp, kb.ArrowUp, kb.ArrowUp, kb.ArrowRight)
	white.WaitUntil(`document.activeElement.ariaLabel === '33, vuota, muovi qui'`)
	white.Keys(kb.Enter, kb.ArrowUp, kb.ArrowUp, kb.ArrowRight, kb.Enter)
	white.Wait(square(24) + ".selected")
	white.Click(square(36) + ".destination")
	g.WantMove(1, "47x38x24x13x36")
}

func TestTheFreeBoardTakesAnyRoute(t *testing.T) {
	t.Parallel()
	page := browsertest.New(t, newSite(t).URL).Phone().Go("/board?variant=international&fen=" + twoCaptures)
	page.Move("47x33x20x9x36")
	page.WaitText(".study-trail", "47x38x20x9x36")
	page.Follow(`#variants a[href*="english"]`)
	page.WaitUntil(`document.querySelectorAll('.board .piece').length === 24 && !document.querySelector('#setup').open`)
}

func TestALoneKingsEndingIsCountedDown(t *testing.T) {
	t.Parallel()
	g := sitAtLargeBoard(t, "W:WK47:BK3")
	white := g.Open(g.White)
	white.WaitText(".game-counters", "Moves left to catch the lone king: 5.")
	g.Play("47-42", "3-8", "42-47", "8-3", "47-42", "3-8", "42-48", "8-2")
	white.WaitText(".game-counters", "lone king: 1.")
	g.Play("48-43", "2-7")
	white.WaitText("#ending", "by the limit on moves against a lone king")
	webtest.Stranger(g.Site).Get(g.Path + "/record").Says("by the limit on moves against a lone king")
}

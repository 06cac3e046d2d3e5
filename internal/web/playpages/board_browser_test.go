package playpages_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestDragPremoveAndBrowse(t *testing.T) {
	t.Parallel()
	g := webtest.SitDown(newSite(t), nil)
	white := g.Open(g.White)
	if got := white.Count(".square.movable"); got != 4 {
		t.Errorf("%d pieces are marked as movable", got)
	}
	white.Drag(square(22), square(15))
	white.WaitText(".board-hint", "A piece moves one square")
	white.Drag(square(22), square(19))
	g.WantMove(1, "22-19")
	white.Wait(square(19) + ".last .white-man")

	white.Drag(square(23), square(20))
	white.Wait(square(20) + ".premove")
	g.Play("9-13")
	g.WantMove(3, "23-20")

	white.Drag(square(21), square(17))
	g.Play("5-9")
	g.WantMove(5, "21-17")
	// This premove is dropped, since a capture becomes compulsory.
	white.Drag(square(26), square(21))
	g.Play("10-14")
	white.Wait(square(19) + ".compulsory")
	if game := g.Site.Game(g.ID); game.Ply != 6 || white.Count(".premove") != 0 {
		t.Fatalf("the premove was kept: %v", game.Moves)
	}

	white.Click(`.move[data-ply="1"]`)
	white.Wait(square(23) + " .white-man")
	white.Keys(kb.ArrowLeft)
	white.Wait(square(22) + " .white-man")
	white.WaitGone(".square.movable")
	white.Keys(kb.End)
	white.Wait(square(19) + ".compulsory")
}

func TestTouchOnAPhone(t *testing.T) {
	t.Parallel()
	g := webtest.SitDown(newSite(t), apptest.JSON{"variant": "english", "clock": webtest.Clock(600, 0)})
	black := webtest.Browser(g.Black).Phone().Go(g.Path)
	black.WaitUntil(`document.querySelector('.seat.black').getBoundingClientRect().bottom < innerHeight`)
	black.WaitUntil(`document.querySelector('[data-square="4"]').matches('[style*="--row: 7; --column: 0"]')`)
	black.Click(square(11))
	if got := black.Count(".square.target"); got != 2 {
		t.Errorf("%d targets are marked", got)
	}
	black.Click(square(15))
	g.WantMove(1, "11-15")
	g.Play("22-18")
	black.Wait(square(15) + ".compulsory")
	black.Drag(square(15), square(22))
	g.WantMove(3, "15x22")

	black.Click(`[data-board-tool="flip"]`)
	black.Click(`[data-board-tool="numbers"]`)
	black.Click(`[data-board-tool="sound"]`)
	black.Wait(`.game[data-orientation="white"] .board[data-orientation="white"]`)
	black.Go(g.Path).Wait(`.board.numbered`)
	black.Wait(`[data-board-tool="sound"][aria-pressed="false"]`)
}

func TestACaptureWithTwoRoutes(t *testing.T) {
	t.Parallel()
	// 26x19x10x3 and 26x19x12x3 share both ends, and the man on 29 is free to be tried instead.
	g := webtest.SitDown(newSite(t), apptest.JSON{"variant": "english", "fen": "W:W26,29:B1,7,8,15,16,23"})
	white := g.Open(g.White)

	white.Click(square(29))
	white.WaitText(".board-hint", "You must capture: follow an arrow. You can play: 26 19 10 3, 26 19 12 3")
	white.Click(square(26))
	white.Click(square(3))
	white.WaitText(".board-hint", "More than one route")

	white.Click(square(19))
	white.Wait(square(23) + " .piece.jumped")
	white.Click(square(29))
	white.WaitText(".board-hint", "Finish the capture")
	white.Wait(square(19) + ".selected .white-man")
	white.Keys(kb.Escape)
	white.Wait(square(26) + ".compulsory .white-man")
	if game := g.Site.Game(g.ID); game.Ply != 0 {
		t.Fatalf("half a capture became %v", game.Moves)
	}

	white.Move("26x19x12x3")
	g.WantMove(1, "26x19x12x3")
	white.Wait(square(3) + " .white-king")
	white.WaitUntil(`document.querySelectorAll('.black-man').length === 3`)
}

func TestACaptureByItsLastSquareAndTheRuleBehindARefusal(t *testing.T) {
	t.Parallel()
	g := webtest.SitDown(newSite(t), apptest.JSON{"fen": "W:WK29:B10,K12,K18,19,K26"})
	white := webtest.Browser(g.White).Language("it").Go(g.Path)
	white.WaitText(`.game-about a[href="/rules/italian"]`, "Dama italiana")
	white.Drag(square(29), square(8))
	white.WaitText(".board-hint", "Puoi giocare: 29 22 13 6")
	white.Click(square(29))
	white.Click(square(6) + ".destination")
	g.WantMove(1, "29x22x13x6")
}

func TestAWholeGameByKeyboard(t *testing.T) {
	t.Parallel()
	g := webtest.SitDown(newSite(t), apptest.JSON{"fen": "W:W22,29:B6,9"})
	white := g.Open(g.White)
	tabTo := func(selector string) {
		t.Helper()
		for range 40 {
			if white.Count(selector+":focus") == 1 {
				return
			}
			white.Keys(kb.Tab)
		}
		t.Fatalf("Tab never reaches %s", selector)
	}
	heard := func(text string) { t.Helper(); white.WaitText("#announcements", text) }

	tabTo(".square")
	if got := white.Attribute(":focus", "aria-label"); got != "22, white man, can move" {
		t.Errorf("the square is called %q", got)
	}
	white.Keys(kb.Enter, kb.ArrowUp)
	white.Wait(`:focus[aria-label="18, empty, move here"]`)
	white.Keys(kb.Enter)
	g.WantMove(1, "22-18")
	g.Play("9-13")
	heard("Black: 9 to 13.")
	heard("You must capture: 18 9")

	tabTo("#move")
	white.Keys("?", kb.Enter)
	white.WaitText(".board-hint", "White. Men: 18, 29. Kings: none. Black. Men: 6, 13.")
	white.Keys("29-25", kb.Enter)
	white.WaitText(".board-hint", "You must capture: 18x9")
	white.Keys("18x9", kb.Enter)
	heard("White: 18 to 9, capturing 13.")
	g.Play("6-10")
	heard("Black: 6 to 10.")
	for i, exchange := range [][2]string{{"29-26", "10-14"}, {"26-22", "14-18"}} {
		white.Keys(exchange[0], kb.Enter)
		g.WantMove(5+2*i, exchange[0])
		g.Play(exchange[1])
		white.Wait(".square.movable")
		white.WaitText(".move[aria-current]", exchange[1])
	}
	white.Keys("22x13", kb.Enter)
	heard("You won")
}

package seams

import (
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestAToyVariantIsPlayedRatedAndArchived(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		g := webtest.SitDown(site, apptest.JSON{"variant": toyVariant, "max_games": 1})
		if game := site.Game(g.ID); game.Turn != "black" || game.FEN != "B:W41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10" {
			t.Fatalf("it starts at %s", game.FEN)
		}
		g.Black.Move(site.Game(g.ID), "6-50").Refused(http.StatusUnprocessableEntity, "illegal_move")
		webtest.As(g.Black).Get(g.Path).Submit("/move", "move", "6-11")
		g.WantMove(1, "6-11")
		both := apptest.Players{g.White.Username: g.White, g.Black.Username: g.Black}
		game := both.PlayOut(site.Game(g.ID), rand.New(rand.NewPCG(1, 2)))
		if game.Result == nil || game.WhitePlayer.RatingGain == nil {
			t.Fatalf("it is %s after %d plies, and was not rated", game.Status, game.Ply)
		}
		if err := site.Archive.Work(t.Context()); err != nil {
			t.Fatal(err)
		}

		reader := webtest.As(g.White)
		for path, want := range map[string]string{
			g.Path:                     `viewBox="0 0 1000 1000"`,
			g.Path + "/record":         game.FEN,
			"/archive?variant=toy":     g.Path + "/record",
			"/board?variant=toy":       "moves=6-11",
			"/players?list=toy":        g.Black.Username,
			"/rules/toy":               "each side makes 25 moves",
			"/rules/matches":           "/rules/toy",
			"/challenges/new":          `value="toy"`,
			"/play":                    `value="toy"`,
			"/matches/" + game.MatchID: g.Path,
			"/players/" + game.Black:   g.Path,
		} {
			page := reader.Get(path).Want(http.StatusOK)
			if !strings.Contains(strings.ToLower(page.HTML), strings.ToLower(want)) {
				t.Errorf("%s lacks %q", path, want)
			}
		}
		for path, offer := range map[string]string{"/computer": `value="toy"`, g.Path: "/analysis", "/board?variant=toy": "/computer?"} {
			if strings.Contains(reader.Get(path).Want(http.StatusOK).HTML, offer) {
				t.Errorf("%s offers the computer, which cannot play this variant", path)
			}
		}
		g.White.Post(g.Path+"/analysis", nil).Refused(http.StatusConflict, "computer_variant")
	}, apptest.FakeTime)
}

func TestAToyVariantIsPlayedInABrowser(t *testing.T) {
	square := browsertest.Square
	site := apptest.New(t, apptest.FakeTime)
	g := webtest.SitDown(site, apptest.JSON{"variant": toyVariant, "fen": "W:WK46:B32,45"})
	white := webtest.Browser(g.White).Phone().Go(g.Path)
	white.Wait(square(46) + ".movable")
	if got := white.Count(".square"); got != 50 {
		t.Fatalf("the board has %d squares", got)
	}
	white.Screenshot("toy-game")
	white.Drag(square(46), square(47))
	white.WaitText(".board-hint", "rules do not allow")

	// The prey is not halfway along the jump, and Black is crowned on the tenth row.
	white.Drag(square(46), square(14))
	g.WantMove(1, "46x14")
	white.WaitGone(square(32) + " .piece")
	white.Drag(square(14), square(3))
	white.Wait(square(3) + ".premove")
	g.Play("45-50")
	g.WantMove(3, "14-3")
	white.Wait(square(3) + " .white-king")
	white.Click(`.move[data-ply="2"]`)
	white.Wait(square(14) + " .white-king")
	if white.Count(square(50)+" .black-king") != 1 || white.Count(square(32)+" .piece") != 0 {
		t.Errorf("the second ply is shown as %s", white.Attribute(".board", "data-fen"))
	}
	white.Click(`[data-step="last"]`)
	g.Play("50-17", "3x26")
	white.WaitText("#ending", "You won")

	white.Go("/board?variant=toy&fen=W:WK46:B32,45")
	white.Drag(square(46), square(5))
	white.Wait(`#exploration[data-fen="B:WK5:B45"]`)
	white.WaitGone(square(32) + " .piece")
	white.Screenshot("toy-free-board")
}

func TestOnlyTheChosenVariantOffersItsOpenings(t *testing.T) {
	page := webtest.Browser(apptest.New(t).Register("tester-one")).Go("/challenges/new")
	page.Click(".rules-fields summary")
	for variant, want := range map[string]string{"italian": "openings_italian", "english": "openings_english", "toy": ""} {
		page.Click(`[name="variant"][value="` + variant + `"]`)
		var got string
		page.Eval(`[...new Set([...document.querySelectorAll('[name^="openings_"]')]
			.filter((box) => box.checkVisibility()).map((box) => box.name))].join()`, &got)
		if got != want {
			t.Errorf("%s offers %q", variant, got)
		}
	}
}

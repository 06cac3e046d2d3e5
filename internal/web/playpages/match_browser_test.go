package playpages_test

import (
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

// quickWins are short games that a side wins on the board.
var quickWins = map[string]string{
	"white": "21-18 9-13 18x9 12-16 24-20 7-12 22-19 3-7 28-24 12-15 19x12x3 10-14 3x10x19 2-6 9x2 11-14 " +
		"19x10x3 4-7 3x12 1-5 2x9",
	"black": "21-17 11-15 24-20 15x24 23-19 10-13 17x10 5x14x23 27x20 6-11 28-23 12-16 30-27 3-6 23-19 16x23x30 " +
		"22-18 30x21x14x23 31-27 23x30 32-28 24x31 29-26 30x21",
}

func register(t *testing.T, site *apptest.Site, username string) *browsertest.Page {
	page := browsertest.New(t, site.URL).Go("/register?next=/play")
	page.Fill("#username", username)
	page.Fill("#password", apptest.Password)
	page.Follow("main button")
	return page
}

func TestTwoPlayersRegisterAndFinishABlitzMatchByClicking(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	winner, loser := register(t, site, "tester-winner"), register(t, site, "tester-loser")
	winner.Follow(`main a[href="/challenges/new"]`)
	winner.Fill("#wins", "2")
	winner.Fill("#initial_seconds", "300")
	winner.Follow("main form > button")
	loser.WaitText("#open", "5+5 · first to 2")
	loser.Click(`#open [action$="/accept"] button`)

	for _, number := range []string{"Game 1", "Game 2"} {
		winner.WaitText("#about", number)
		loser.WaitText("#about", number)
		colour, turns := winner.Attribute(".game", "data-colour"), [2]*browsertest.Page{winner, loser}
		if colour == "black" {
			turns = [2]*browsertest.Page{loser, winner}
		}
		for ply, move := range strings.Fields(quickWins[colour]) {
			turns[ply%2].Move(move)
			if ply == 13 {
				winner.Screenshot("blitz-" + number)
			}
		}
		winner.WaitText("#ending", "You won")
		winner.Screenshot("blitz-end-" + number)
	}
	loser.WaitText("#ending", "tester-winner wins the match")
	winner.WaitText(".seat:has([href$='winner']) .seat-score", "2")

	loser.Fill("#chat-text", "Well played")
	loser.Click(".chat-form button")
	winner.WaitText(".chat-log", "tester-loser Well played")
	loser.Click(`[action$="/rematch"] button`)
	winner.WaitText("#panel", "asks for a rematch")
	winner.Screenshot("blitz-rematch")
	winner.Click(`#panel [action$="/accept"] button`)
	loser.WaitText("#about", "Game 1")
	if got := loser.Path(); winner.WaitPath(got) != got {
		t.Errorf("the two are not at one board")
	}
}

func TestAMoveWithScriptsOff(t *testing.T) {
	t.Parallel()
	g := webtest.SitDown(newSite(t), nil)
	white := webtest.Browser(g.White).WithoutScripts().Go(g.Path)
	white.Wait(".board svg")
	white.Screenshot("scripts-off")
	white.Fill("#move", "22-18")
	white.Follow(".game-typing button")
	g.WantMove(1, "22-18")
	white.WaitText(".move-list", "22-18")
}

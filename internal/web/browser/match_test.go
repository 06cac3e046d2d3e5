package browser

import (
	"math/rand/v2"
	"testing"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/apptest"
	"github.com/damiera/damiera/internal/browsertest"
	"github.com/damiera/damiera/internal/webtest"
)

// quickWin is the shortest of many seeded random games that a side wins.
func quickWin(winner engine.Color) (best []engine.Move) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		position, moves := engine.Italian.Start(), []engine.Move{}
		for legal := position.LegalMoves(); len(legal) > 0 && len(moves) < 40; legal = position.LegalMoves() {
			moves = append(moves, legal[random.IntN(len(legal))])
			position = position.Play(moves[len(moves)-1])
		}
		if len(position.LegalMoves()) == 0 && position.Turn() != winner && (best == nil || len(moves) < len(best)) {
			best = moves
		}
	}
	return best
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
	site := apptest.New(t)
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
		colour, turns := engine.White, [2]*browsertest.Page{winner, loser}
		if winner.Attribute(".game", "data-colour") == "black" {
			colour, turns = engine.Black, [2]*browsertest.Page{loser, winner}
		}
		for ply, move := range quickWin(colour) {
			turns[ply%2].Move(move.String())
			if ply == 8 {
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
	g := sitDown(apptest.New(t), nil)
	white := webtest.Browser(g.white).WithoutScripts().Go(g.path)
	white.Wait(".board svg")
	white.Screenshot("scripts-off")
	white.Fill("#move", "22-18")
	white.Follow(".game-typing button")
	g.wantMove(1, "22-18")
	white.WaitText(".move-list", "22-18")
}

// Package browser_test plays the computer in a real browser.
package browser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

func showsPosition(fen string) string { return fmt.Sprintf(`.board[data-fen="%s"]`, fen) }

func TestPlayTheComputerAndOpenTheAnalysis(t *testing.T) {
	site := apptest.New(t)
	page := webtest.Browser(site.Register("tester")).Go("/computer")
	page.Click(`input[name="level"][value="6"]`)
	page.Screenshot("computer")
	page.Audit()
	page.Follow(`form[action="/computer"] button.primary`)
	id := strings.TrimPrefix(page.WaitPath("/games/"), "/games/")

	// Always taking the first move on offer loses soon enough.
	var game *play.Game
	for {
		site.Eventually("the computer has moved", func() bool {
			game = site.Game(id)
			return game.Status.Over() || (game.Turn == "white") == (game.White == "tester")
		})
		page.Wait(showsPosition(game.FEN))
		if game.Status.Over() {
			break
		}
		page.Move(game.LegalMoves[0])
		site.Eventually("the move is stored", func() bool { return site.Game(id).Ply > game.Ply })
	}
	if game.Match.Wins["computer-6"] != 1 {
		t.Fatalf("wins = %v", game.Match.Wins)
	}

	page.Follow(`form[action$="/analysis"] button`)
	page.Wait(".analysis-graph")
	page.Click(`[data-step="last"]`)
	page.Wait(showsPosition(game.FEN))
	page.WaitText(".analysis-notes > div:not([hidden])", "has won")
	page.Click(".analysis-marked a")
	page.WaitText(".analysis-notes > div:not([hidden])", "Better:")
	if page.Count(".analysis-dot") != page.Count(".analysis-marked a") {
		t.Error("the graph and the list mark different moves")
	}
	page.Screenshot("analysis")
	page.Audit()
	page.Phone().Screenshot("analysis-phone")
	page.Audit()
}

func TestTheFreeBoardFollowsItsPositionWithAnEvaluation(t *testing.T) {
	site := apptest.New(t)
	page := webtest.Browser(site.Register("tester")).Go("/board?variant=italian&fen=W:WK15:B4")
	page.Click("#evaluate")
	page.WaitText(".evaluation-verdict", "White wins within 3 moves")
	page.Screenshot("evaluation")
	page.Audit()
	page.Click(".evaluation-line button")
	page.Wait(`.board[data-fen^="B:"]`)
	page.WaitText(".evaluation-verdict", "White wins within 2 moves")
}

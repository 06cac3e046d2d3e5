package puzzlepages_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestSolveOnePuzzleAndFailAnotherOnAPhone(t *testing.T) {
	site := apptest.New(t)
	solver := site.Register("test-solver")
	page := webtest.Browser(solver).Phone().Language("it").Go("/puzzles")
	page.Follow("#solve")
	first := puzzleAt(site, page.Path())
	page.InView("#verdict", ".board")
	for ply := 0; ply < len(first.Solution); ply += 2 {
		page.Move(first.Solution[ply])
	}
	page.WaitText("#verdict", "Risolto!")
	page.WaitText("#solver-rating .gain", "+")
	page.WaitUntil(`document.activeElement.id === 'onward'`)

	page.Follow("#onward")
	second := puzzleAt(site, page.Path())
	page.Move(second.Wrong)
	page.WaitText("#verdict", second.Wrong+" non è la mossa giusta")
	page.Wait("#solver-rating .gain.negative")
	page.Wait(".square.movable") // The move has been taken back.
	page.InView("#verdict", ".board", "#give-up", "#solving a")
	page.Screenshot("puzzle-missed")
	page.Click("#move")
	page.Keys(second.Solution[0], kb.Enter)
	page.WaitText("#verdict", "Giusto! L’avversario gioca "+second.Solution[1])
	page.Click("#give-up")
	page.WaitText("#verdict", "Ecco la soluzione")
	end := solver.Get(second.Path).OK().String("fen")
	page.Wait(`.board[data-fen="` + end + `"]`)

	if record := solver.Get("/me/puzzle-ratings").OK(); record.Int("items.0.solved") != 1 || record.Int("items.0.failed") != 1 {
		t.Errorf("got %s", record.Body)
	}
	page.Audit()
}

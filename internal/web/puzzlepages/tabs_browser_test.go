package puzzlepages_test

import (
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
)

func TestAStrangersAttemptSurvivesAReloadAndASecondTab(t *testing.T) {
	site := apptest.New(t)
	page := browsertest.New(t, site.URL).Desktop().Language("en").Go("/puzzles/daily")
	p := puzzleAt(site, page.Path())
	behind := page.NewTab().Language("en").Go(p.Path)
	page.Move(p.Solution[0])
	page.WaitText("#verdict", "Right!")

	// It was drawn for a stranger, and at the first move.
	behind.Move(p.Wrong)
	behind.WaitText("#verdict", "Right!")
	behind.Wait(".square.movable")

	page.Go(p.Path)
	for ply := 2; ply < len(p.Solution); ply += 2 {
		page.Move(p.Solution[ply])
	}
	page.WaitText("#verdict", "Solved!")
}

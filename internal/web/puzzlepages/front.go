package puzzlepages

import (
	"cmp"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/puzzles"
	"github.com/damiera/damiera/internal/web/ui"
)

type frontPage struct {
	Variant string
	Themes  []puzzles.PuzzleTheme
	// Daily is nil for a variant that has no shipped puzzles.
	Daily  *puzzles.Puzzle
	Solver *puzzles.Solver
}

func showPuzzles(v *ui.Visit) error {
	variant, err := play.ParseVariant(v.Form.Text("variant"))
	if err != nil {
		return err
	}
	page := frontPage{Variant: variant.String()}
	if page.Themes, err = puzzles.ThemesOf(page.Variant); err != nil {
		return err
	}
	if page.Daily, err = v.App.Puzzles.Daily(v.Ctx, v.Viewer, page.Variant); err != nil && !fault.Is(err, "no_puzzles") {
		return err
	}
	if page.Solver, err = solverOf(v, page.Variant); err != nil {
		return err
	}
	return v.Render("puzzles", page)
}

type sheetPage struct {
	*puzzles.PuzzleSheet
	Request         puzzles.SheetRequest
	MaySeeSolutions bool
}

func showSheet(v *ui.Visit) error {
	request := puzzles.SheetRequest{Choice: choiceIn(v), Number: v.Form.Number("number", 1), Solutions: v.Form.Checked("solutions")}
	sheet, err := puzzles.Sheet(v.Viewer, request)
	if err := cmp.Or(v.Form.Err, err); err != nil {
		return err
	}
	return v.Render("puzzle_sheet", sheetPage{sheet, request, puzzles.MaySeeSolutions(v.Viewer) == nil})
}

// Package puzzlepages is the pages on which one looks for a move: puzzles, a course's lessons, and the mistakes of an analysed game.
package puzzlepages

import (
	"html/template"

	"github.com/damiera/damiera/internal/play/puzzles"
	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes, Funcs: template.FuncMap{
	"puzzleLevels": func(v *ui.Visit, before ...any) []ui.Option {
		return append(ui.Options(before...), v.OptionsOf("puzzle.level.", puzzles.Levels()...)...)
	},
	"puzzleThemes": func(v *ui.Visit, before ...any) []ui.Option {
		return append(ui.Options(before...), v.OptionsOf("puzzle.theme.", puzzles.Themes()...)...)
	},
	"hasCourse":    hasCourse,
	"sidesToRetry": sidesToRetry,
}}

func routes(r ui.Router) {
	r.Get("/puzzles", showPuzzles)
	r.Get("/puzzles/next", goToNext)
	r.Get("/puzzles/daily", goToDaily)
	r.Get("/puzzles/sheet", showSheet)
	r.Get("/puzzles/:id", showPuzzle)
	r.Post("/puzzles/:id/move", makeMove)
	r.Post("/puzzles/:id/give-up", giveUp)
	r.Post("/puzzles/:id/restart", ui.Known(restart))
	r.Get("/games/:id/retry", ui.Known(showRetry))
	r.Get("/course", goToUsualCourse)
	r.Get("/course/:variant", goToFirstLesson)
	r.Get("/course/:variant/:lesson", showLesson)
}

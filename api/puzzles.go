package api

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play/computer"
	"github.com/damiera/damiera/internal/play/puzzles"
)

const puzzlesTag = "Puzzles"

type ofVariant struct {
	Variant string `query:"variant" doc:"$default_variant (the default) or $other_variants."`
}

type pageOfVariant struct {
	Variant string `query:"variant" doc:"$default_variant (the default) or $other_variants."`
	paging.Request
}

type retryOfGame struct {
	ID string `path:"id"`
	computer.RetryRequest
}

func puzzleRoutes(s *server) {
	reading := func(at, id, summary string) route { return route{at: at, id: id, tag: puzzlesTag, summary: summary} }
	solving := func(at, id, summary string) route {
		return route{at: at, id: id, tag: puzzlesTag, summary: summary, scope: auth.ScopePlay, visitors: true}
	}
	handle(s, reading("GET /puzzles/next", "getNextPuzzle", "Get a new puzzle near your rating"),
		func(c *call, in *puzzles.Choice) (*puzzles.Puzzle, error) { return s.Puzzles.Next(c, c.actor, *in) })
	handle(s, reading("GET /puzzles/daily", "getDailyPuzzle", "Get the puzzle of the day, which changes at midnight UTC"),
		func(c *call, in *ofVariant) (*puzzles.Puzzle, error) { return s.Puzzles.Daily(c, c.actor, in.Variant) })
	handle(s, reading("GET /puzzles/themes", "listPuzzleThemes", "List the themes"),
		func(_ *call, in *pageOfVariant) (paging.List[puzzles.PuzzleTheme], error) {
			return pageOf[puzzles.PuzzleTheme](in.Request)(puzzles.ThemesOf(in.Variant))
		})
	handle(s, reading("GET /puzzles/sheet", "getPuzzleSheet", "Get a sheet of puzzles to print"),
		func(c *call, in *puzzles.SheetRequest) (*puzzles.PuzzleSheet, error) {
			return puzzles.Sheet(c.actor, *in)
		})
	handle(s, reading("GET /puzzles/{id}", "getPuzzle", "Read a puzzle, as far as you have got"),
		func(c *call, in *byID) (*puzzles.Puzzle, error) { return s.Puzzles.Puzzle(c, c.actor, in.ID) })
	handle(s, solving("POST /puzzles/{id}/moves", "movePuzzle", "Have a move judged, and answered if it is right"),
		func(c *call, in *idWithBody[puzzles.PuzzleMove]) (*puzzles.Puzzle, error) {
			return s.Puzzles.Move(c, c.actor, in.ID, in.Body)
		})
	handleAct(s, solving("POST /puzzles/{id}/give-up", "giveUpPuzzle", "See the solution, which fails a first attempt"), s.Puzzles.GiveUp)
	handleAct(s, solving("POST /puzzles/{id}/restart", "restartPuzzle", "Go back to its first position"), s.Puzzles.Restart)
	handle(s, route{
		at: "GET /me/puzzle-ratings", id: "listPuzzleRatings", tag: puzzlesTag, scope: auth.ScopeRead, summary: "List your ratings as a solver",
	}, func(c *call, in *paging.Request) (paging.List[puzzles.Solver], error) {
		return pageOf[puzzles.Solver](*in)(s.Puzzles.Ratings(c, c.actor))
	})
	handle(s, route{
		at: "GET /games/{id}/retry", id: "retryMistake", tag: computerTag, scope: auth.ScopeRead, visitors: true,
		summary: "Have another move judged in the place of one that the analysis marked",
	}, func(c *call, in *retryOfGame) (*computer.Retry, error) {
		return s.Computer.Retry(c, c.actor, in.ID, in.RetryRequest)
	})
}

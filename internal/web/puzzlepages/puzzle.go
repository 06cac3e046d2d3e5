package puzzlepages

import (
	"net/url"

	"github.com/damiera/damiera/internal/play/puzzles"
	"github.com/damiera/damiera/internal/web/ui"
)

type puzzlePage struct {
	*puzzles.Puzzle
	Board  exercise
	Choice puzzles.Choice
	// Solver is nil for someone who has no rating.
	Solver *puzzles.Solver
	Next   string
}

func choiceIn(v *ui.Visit) puzzles.Choice {
	return puzzles.Choice{Variant: v.Form.Text("variant"), Theme: v.Form.Text("theme"), Level: v.Form.Text("level")}
}

// withChoice carries what a solver chose from one puzzle to the next.
func withChoice(path string, choice puzzles.Choice) string {
	query := url.Values{}
	for name, value := range map[string]string{"variant": choice.Variant, "theme": choice.Theme, "level": choice.Level} {
		if value != "" {
			query.Set(name, value)
		}
	}
	return (&url.URL{Path: path, RawQuery: query.Encode()}).String()
}

func solverOf(v *ui.Visit, variant string) (*puzzles.Solver, error) {
	if !v.Viewer.SignedIn() {
		return nil, nil
	}
	solvers, err := v.App.Puzzles.Ratings(v.Ctx, v.Viewer)
	for _, solver := range solvers {
		if solver.Variant == variant {
			return &solver, nil
		}
	}
	return nil, err
}

func showPuzzle(v *ui.Visit) error {
	puzzle, err := v.App.Puzzles.Puzzle(v.Ctx, v.Viewer, v.Param("id"))
	if err != nil {
		return err
	}
	page := puzzlePage{Puzzle: puzzle, Choice: choiceIn(v)}
	page.Board = newExercise(puzzle.Start, puzzle.Played, puzzle.State == puzzles.Solving)
	page.Choice.Variant = puzzle.Variant
	page.Next = withChoice("/puzzles/next", page.Choice)
	if page.Solver, err = solverOf(v, puzzle.Variant); err != nil {
		return err
	}
	return v.Render("puzzle", page)
}

// goTo shows the puzzle that a service has returned.
func goTo(v *ui.Visit) func(*puzzles.Puzzle, error) error {
	return func(puzzle *puzzles.Puzzle, err error) error {
		switch {
		case err == nil:
			return v.Redirect(withChoice("/puzzles/"+puzzle.ID, puzzles.Choice{Theme: v.Form.Text("theme"), Level: v.Form.Text("level")}))
		case v.Posted():
			return v.Refuse(err, showPuzzle)
		}
		return v.Refuse(err, showPuzzles)
	}
}

func goToNext(v *ui.Visit) error { return goTo(v)(v.App.Puzzles.Next(v.Ctx, v.Viewer, choiceIn(v))) }

func goToDaily(v *ui.Visit) error {
	return goTo(v)(v.App.Puzzles.Daily(v.Ctx, v.Viewer, v.Form.Text("variant")))
}

// makeMove and giveUp make no visitor of a stranger whose form would be refused.
func makeMove(v *ui.Visit) error {
	move := puzzles.PuzzleMove{Ply: v.Form.Number("ply", -1), Move: v.Form.Text("move")}
	if !v.Viewer.Known() {
		if err := v.App.Puzzles.CheckFirstMove(v.Ctx, v.Param("id"), move); err != nil {
			return v.Refuse(err, showPuzzle)
		}
	}
	return ui.Visiting(func(v *ui.Visit) error {
		return goTo(v)(v.App.Puzzles.Move(v.Ctx, v.Viewer, v.Param("id"), move))
	})(v)
}

func giveUp(v *ui.Visit) error {
	if _, err := v.App.Puzzles.Puzzle(v.Ctx, v.Viewer, v.Param("id")); err != nil {
		return err
	}
	return ui.Visiting(func(v *ui.Visit) error {
		return goTo(v)(v.App.Puzzles.GiveUp(v.Ctx, v.Viewer, v.Param("id")))
	})(v)
}

func restart(v *ui.Visit) error {
	return goTo(v)(v.App.Puzzles.Restart(v.Ctx, v.Viewer, v.Param("id")))
}

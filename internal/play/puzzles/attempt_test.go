package puzzles_test

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/damiera/damiera/internal/play/puzzles"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

type JSON = apptest.JSON

func next(solver *apptest.Client, query string) apptest.Puzzle {
	return solver.Site.Puzzle(solver.Get("/puzzles/next" + query).OK().String("id"))
}

func move(solver *apptest.Client, p apptest.Puzzle, ply int, move string) *apptest.Response {
	return solver.Post(p.Path+"/moves", JSON{"ply": ply, "move": move})
}

func view(answer *apptest.Response) puzzles.Puzzle { return apptest.As[puzzles.Puzzle](answer.OK()) }

func solve(solver *apptest.Client, p apptest.Puzzle) (last puzzles.Puzzle) {
	for ply := 0; ply < len(p.Solution); ply += 2 {
		last = view(move(solver, p, ply, p.Solution[ply]))
	}
	return last
}

func record(solver *apptest.Client) (record puzzles.Solver) {
	if items := apptest.As[struct{ Items []puzzles.Solver }](solver.Get("/me/puzzle-ratings").OK()).Items; len(items) > 0 {
		return items[0]
	}
	return record
}

func TestEachMoveIsJudgedAndNoneIsToldAhead(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		solver := site.Register("test-solver")
		p := next(solver, "")
		before := view(solver.Get(p.Path))
		if len(before.Moves)+len(before.Themes) != 0 || before.FEN != before.StartFEN || !slices.Contains(before.LegalMoves, p.Solution[0]) {
			t.Fatalf("at the start: %+v", before)
		}
		move(site.Stranger(), p, 0, p.Solution[0]).Want(http.StatusUnauthorized)
		move(solver, p, 0, "1-32").Refused(http.StatusUnprocessableEntity, "illegal_move")
		// A later ply gets one answer for the right move and for nonsense.
		for _, guess := range []string{p.Solution[2], "1-32"} {
			move(solver, p, 2, guess).Refused(http.StatusConflict, "stale_ply")
		}
		for range 2 {
			if got := view(move(solver, p, 0, p.Solution[0])); !slices.Equal(got.Moves, p.Solution[:2]) || got.FirstAttempt != "open" {
				t.Fatalf("after one move: %+v", got)
			}
		}
		move(solver, p, 0, p.Wrong).Refused(http.StatusConflict, "stale_ply") // from a tab that was left behind
		if again := next(solver, ""); again.Path != p.Path {
			t.Errorf("an open attempt was skipped for %s", again.Path)
		}

		solved, mine := solve(solver, p), record(solver)
		if solved.State != "solved" || *solved.RatingGain <= 0 || solved.Rating >= before.Rating || solved.Attempts != 1 ||
			mine.Rating != 1500+*solved.RatingGain || mine.Solved != 1 || mine.Failed != 0 {
			t.Fatalf("solved: %+v; the solver: %+v", solved, mine)
		}
		if seen := view(site.Stranger().Get(p.Path)); len(seen.Moves) != 0 || seen.Rating != solved.Rating || next(solver, "").Path == p.Path {
			t.Errorf("a stranger then sees %+v, or it is next again", seen)
		}
		solver.Get("/puzzles/none").Refused(http.StatusNotFound, "not_found")
	})
}

func TestOnlyTheFirstAttemptCounts(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		solver, twin := site.Register("test-solver"), site.Twin()
		p := next(solver, "")
		var tabs sync.WaitGroup
		for _, server := range []*apptest.Site{site, twin, site, twin} {
			tabs.Go(func() { move(solver.On(server), p, 0, p.Wrong) })
		}
		tabs.Wait()
		failed, after := view(solver.Get(p.Path)), record(solver)
		if *failed.Miss != p.Wrong || len(failed.Moves) != 0 || failed.Attempts != 1 || after.Failed != 1 || after.Rating >= 1500 {
			t.Fatalf("failed: %+v; the solver: %+v", failed, after)
		}
		solve(solver, p)
		solver.Post(p.Path+"/restart", nil).OK()
		if got := solve(solver, p); got.State != "solved" || got.FirstAttempt != "failed" || got.Attempts != 1 || record(solver) != after {
			t.Errorf("later attempts counted: %+v", got)
		}

		p = next(solver, "")
		if shown := view(solver.Post(p.Path+"/give-up", nil)); !slices.Equal(shown.Moves, p.Solution) || *shown.RatingGain > 0 {
			t.Errorf("after giving up: %+v", shown)
		}
		solver.Post(p.Path+"/restart", nil).OK()
		if solve(solver, p); record(solver).Solved != 0 || record(solver).Failed != 2 {
			t.Errorf("a solution that was shown earned %+v", record(solver))
		}
	})
}

func TestAVisitorSolvesUnratedAndCannotEarnByItLater(t *testing.T) {
	site := apptest.New(t)
	visitor := site.Visitor()
	p := next(visitor, "")
	if got := solve(visitor, p); got.State != "solved" || got.RatingGain != nil || got.Attempts != 0 {
		t.Fatalf("got %+v", got)
	}
	visitor.Post("/players", JSON{"username": "test-solver", "password": apptest.Password}).Want(http.StatusCreated)
	solver := (&apptest.Client{Site: site, ID: visitor.ID, Username: "test-solver"}).Login()
	solver.Post(p.Path+"/restart", nil).OK()
	if solve(solver, p); record(solver).Solved != 0 {
		t.Errorf("the account earned %+v", record(solver))
	}

	// Nor does logging in to an account that exists.
	visitor = site.Visitor()
	visitor.Post(p.Path+"/give-up", nil).OK()
	other := next(visitor, "")
	visitor.Post(other.Path+"/give-up", nil).OK()
	leaving := visitor.Actor()
	leaving.Visitor = true
	if err := site.Visitors.HandOver(t.Context(), leaving, solver.Actor()); err != nil {
		t.Fatal(err)
	}
	if moved, own := view(solver.Get(other.Path)), view(solver.Get(p.Path)); moved.FirstAttempt != "failed" || own.FirstAttempt != "solved" {
		t.Errorf("the visitor's attempt is %s, and the account's own %s", moved.FirstAttempt, own.FirstAttempt)
	}
}

func TestAttemptsAreDownloadedAndErased(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		solver := site.Register("test-solver").Login()
		p, actor := next(solver, ""), solver.Actor()
		solve(solver, p)
		data := solver.Get("/me/export").OK()
		id := strings.TrimPrefix(p.Path, "/puzzles/")
		if data.String("puzzle_attempts.0.id") != id || data.Int("puzzle_ratings.0.solved") != 1 {
			t.Errorf("got %s", data.Body)
		}
		solver.Post("/me/delete", JSON{"password": apptest.Password}).Want(http.StatusNoContent)
		site.Settle()
		left, err := site.Puzzles.Puzzle(t.Context(), actor, id)
		ratings, ratingsErr := site.Puzzles.Ratings(t.Context(), actor)
		if err != nil || ratingsErr != nil || left.FirstAttempt != "open" || len(ratings) != 0 || left.Attempts != 1 {
			t.Errorf("left: %+v, %+v, %v, %v", left, ratings, err, ratingsErr)
		}
	})
}

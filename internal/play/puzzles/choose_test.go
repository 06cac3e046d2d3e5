package puzzles_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/play/puzzles"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestNextFollowsTheLevelAndTheThemeUntilNoneIsLeft(t *testing.T) {
	site := apptest.New(t)
	solver := site.Register("test-solver")
	easy, hard := view(solver.Get("/puzzles/next?level=easy")), view(solver.Get("/puzzles/next?level=hard"))
	if easy.Rating >= hard.Rating {
		t.Errorf("easy is %d, and hard %d", easy.Rating, hard.Rating)
	}
	solver.Get("/puzzles/next?theme=none").Refused(http.StatusUnprocessableEntity, "unknown_value")

	themes := apptest.As[struct{ Items []puzzles.PuzzleTheme }](solver.Get("/puzzles/themes").OK()).Items
	themes = slices.DeleteFunc(themes, func(theme puzzles.PuzzleTheme) bool { return theme.Shipped == 0 })
	rarest := slices.MinFunc(themes, func(a, b puzzles.PuzzleTheme) int { return a.Shipped - b.Shipped })
	for range rarest.Shipped {
		got := view(solver.Post("/puzzles/"+solver.Get("/puzzles/next?theme="+rarest.Name).OK().String("id")+"/give-up", nil))
		if !slices.Contains(got.Themes, rarest.Name) || got.Printed {
			t.Fatalf("for %s: %+v", rarest.Name, got)
		}
	}
	solver.Get("/puzzles/next?theme="+rarest.Name).Refused(http.StatusConflict, "no_puzzles")
}

func TestTheDailyPuzzleIsOneForAllServersUntilMidnight(t *testing.T) {
	const day = 24 * time.Hour
	site := apptest.New(t, apptest.FakeTime)
	daily := func(s *apptest.Site) string { return s.Stranger().Get("/puzzles/daily").OK().String("id") }
	now := site.DB.Estimate().Wall.Time()
	site.Advance(now.Truncate(day).Add(day + time.Minute).Sub(now))
	morning := daily(site)
	solve(site.Register("test-solver"), site.Puzzle(morning))
	site.Advance(day - 2*time.Minute)
	if night := daily(site.Twin()); night != morning {
		t.Errorf("%s became %s within the day", morning, night)
	}
	site.Advance(2 * time.Minute)
	if daily(site) == morning {
		t.Error("it is the same the next day")
	}
}

func TestASheetsSolutionsEarnNoRating(t *testing.T) {
	site := apptest.New(t)
	teacher := site.Register("test-teacher").Login()
	club, _ := teacher.NewClub("Test school")
	const withSolutions = "/puzzles/sheet?solutions=true"
	site.Stranger().Get(withSolutions).Want(http.StatusUnauthorized)
	teacher.Pupil(club, "Test Pupil").Get(withSolutions).Want(http.StatusForbidden)
	plain := apptest.As[puzzles.PuzzleSheet](site.Stranger().Get("/puzzles/sheet").OK())
	first := apptest.As[puzzles.PuzzleSheet](teacher.Get(withSolutions).OK()).Puzzles[0]
	if plain.Puzzles[0].ID != first.ID || plain.Puzzles[0].Solution != nil {
		t.Fatalf("the class has %+v, and the teacher %+v", plain.Puzzles[0], first)
	}
	got := solve(teacher, apptest.Puzzle{Path: "/puzzles/" + first.ID, Solution: first.Solution})
	if got.State != "solved" || got.RatingGain != nil || record(teacher).Solved != 0 {
		t.Errorf("got %+v", got)
	}
	for number := 1; number <= plain.Sheets; number++ {
		for _, printed := range apptest.As[puzzles.PuzzleSheet](teacher.Get(fmt.Sprint("/puzzles/sheet?number=", number)).OK()).Puzzles {
			if p, err := site.Puzzles.Puzzle(t.Context(), teacher.Actor(), printed.ID); err != nil || !p.Printed {
				t.Fatalf("sheet %d has %+v, which is rated: %v", number, p, err)
			}
		}
	}
	teacher.Get(fmt.Sprint("/puzzles/sheet?number=", plain.Sheets+1)).Refused(http.StatusUnprocessableEntity, "out_of_range")
}

package puzzlepages_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

func puzzleAt(site *apptest.Site, address string) apptest.Puzzle {
	path, _, _ := strings.Cut(address, "?")
	return site.Puzzle(strings.TrimPrefix(path, "/puzzles/"))
}

// analysed is a game in which White, with the ninth ply, gave a man away by 14-11.
func analysed(site *apptest.Site) (players apptest.Players, path, best string) {
	players = site.RegisterAll("test-white", "test-black")
	game := players["test-white"].Challenge(players["test-black"], apptest.JSON{})
	players.Play(game, strings.Fields("22-18 11-15 18-13 9x18 21x14 10x19 23x14 6-10 14-11 7x14")...)
	path = "/games/" + game.ID
	players["test-white"].Post(path+"/resign", nil).OK()
	players["test-white"].Post(path+"/analysis", nil).Want(http.StatusAccepted)
	site.Settle()
	return players, path, site.Stranger().Get(path + "/analysis").OK().String("positions.8.line.0")
}

func TestAStrangerSolvesWithoutScriptsAndKeepsTheirChoice(t *testing.T) {
	site := apptest.New(t)
	reader := webtest.Stranger(site)
	reader.Get("/puzzles").Want(http.StatusOK, "Puzzle of the day", "Sacrifice")
	page := reader.Get("/puzzles/next?theme=sacrifice").Want(http.StatusOK, "Find the combination")
	p := puzzleAt(site, page.Path)
	page = page.Submit("/move", "move", "1-32").Want(http.StatusUnprocessableEntity, "Find the combination")
	const asVisitor = "You are playing as the visitor"
	reader.Get("/").Lacks(asVisitor)
	page = page.Submit("/move", "move", p.Wrong).Says(p.Wrong + " is not the move")
	reader.Get("/").Says(asVisitor)
	for ply := 0; ply < len(p.Solution); ply += 2 {
		page = page.Submit("/move", "move", p.Solution[ply])
	}
	page.Says("Solved, though not at the first attempt", "Sacrifice", "Register to have a rating")
	if !strings.Contains(page.HTML, "/puzzles/next?theme=sacrifice&amp;variant=italian") {
		t.Error("the theme was lost")
	}
	page.Submit("/restart").Says("Find the combination").Submit("/give-up").Says("This is the solution")
}

func TestOnlyAnAccountGetsASheetsSolutions(t *testing.T) {
	site := apptest.New(t)
	teacher := site.Register("test-teacher")
	first := teacher.Get("/puzzles/sheet?solutions=true").OK()
	webtest.Stranger(site).Get("/puzzles/sheet").Want(http.StatusOK, "Sheet 1 of").Lacks(first.String("puzzles.0.solution.0"))
	webtest.As(teacher).Get("/puzzles/sheet?solutions=on").Says(first.String("puzzles.0.solution.0"), first.String("puzzles.0.id"))
}

func TestRetryingMistakes(t *testing.T) {
	site := apptest.New(t)
	players, path, best := analysed(site)
	webtest.As(site.Register("test-reader")).Get(path + "/analysis").Says("Retry White’s mistakes")
	webtest.As(players["test-black"]).Get(path + "/analysis").Lacks("Retry White’s mistakes")
	white := webtest.As(players["test-white"])
	white.Get(path + "/analysis").Says("Retry my mistakes")
	retry := path + "/retry?ply=8"
	white.Get(retry).Says("Here White played 14-11")
	white.Get(retry + "&move=14-11").Says("the answer is 7x14")
	white.Get(retry+"&move=1-32").Want(http.StatusUnprocessableEntity, "Here White played 14-11")
	white.Get(retry + "&move=" + best).Says(best + " is the best move")
	white.Get(retry + "&show=on").Says("The best move is " + best)
	white.Get(path + "/retry?ply=0").Says("Retry my mistakes")
}

package visitors_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

func TestFromTheFirstVisitToAFinishedGameThatRegisteringKeeps(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	page := browsertest.New(t, site.URL).Phone().Language("it").Go("/")
	page.Wait(".board.playable")
	page.InView(".board")
	page.Screenshot("visitor-home")
	page.Audit()
	page.Eval(`document.querySelector('`+browsertest.Square(22)+`').focus()`, nil)
	page.Keys(kb.Enter, kb.ArrowUp, kb.Enter)
	id := strings.TrimPrefix(page.WaitPath("/games/"), "/games/")

	for {
		var game *play.Game
		site.Eventually("the computer has moved", func() bool {
			game = site.Game(id)
			return game.Status.Over() || game.Turn == "white"
		})
		page.Wait(`.board[data-fen="` + game.FEN + `"]`)
		if game.Status.Over() {
			break
		}
		// A few moves show that the board works; a whole game would only be slower.
		if game.Ply >= 8 {
			page.Click("#resign summary")
			page.Click("#resign button")
			break
		}
		page.Move(game.LegalMoves[0])
		site.Eventually("the move is stored", func() bool { return site.Game(id).Ply > game.Ply })
	}
	page.Wait("#ending")
	page.Screenshot("visitor-ending")
	page.Follow("#keep a")
	page.Fill("#username", "tester")
	page.Fill("#password", apptest.Password)
	page.Screenshot("visitor-register")
	page.Follow("main button")
	page.WaitText(".seat.white", "tester")
	page.Go("/players/tester").Wait(`a[href^="/games/` + id + `"]`)
	if game := site.Game(id); game.Status != "finished" || game.Moves[0] != "22-18" {
		t.Errorf("the game is %s after %v", game.Status, game.Moves)
	}
}

func TestOnlyAnActMakesAVisitorAndADoubleFirstMoveMakesOne(t *testing.T) {
	site := apptest.New(t)
	rated := "/challenges/" + site.Register("member").Post("/challenges", nil).Want(http.StatusCreated).String("id")
	players := func() []string { return dbtest.Contents(t, site.Config.Storage.Location)["players"] }
	before, browser := players(), webtest.Stranger(site)
	browser.Get(rated).Lacks("Accept and play")
	browser.Get("/play/invite").Submit("/invite", "fen", "nonsense").Want(http.StatusUnprocessableEntity)
	home := browser.Get("/")
	home.Submit("/first-move", "move", "22-14").Want(http.StatusUnprocessableEntity)
	if !slices.Equal(players(), before) {
		t.Fatal("looking, or a refused form, made a visitor")
	}

	// The second click leaves before the first one's cookie has come.
	impatient := browser.CopyOn(site)
	action, values := home.Form("/first-move")
	values.Set("move", "22-18")
	if first, second := browser.Post(action, values), impatient.Post(action, values); first.Path != second.Path || len(players()) != len(before)+1 {
		t.Errorf("the clicks led to %s and %s, and made %d visitors", first.Path, second.Path, len(players())-len(before))
	}
	home.Submit("/first-move", "move", "23-19").Says("23-19")
	if len(players()) != len(before)+1 {
		t.Error("another tab made another visitor")
	}
	browser.Get("/").Says("You are playing as the visitor guest-")
	browser.Get("/tournaments/new").Says("The games you played as a visitor stay yours")
}

func TestTwoStrangersMeetByALinkAndOneLogsIn(t *testing.T) {
	site := apptest.New(t)
	site.Register("member")
	host, friend := webtest.Stranger(site), webtest.Stranger(site)
	link := host.Get("/play/invite").Submit("/invite").Says("Waiting").Path
	board := friend.Get(link).Submit("/accept").Says("Resign").Lacks("chat-form").Path
	if at := host.Get(link).Path; at != board {
		t.Errorf("the host is at %s, and the friend at %s", at, board)
	}
	friend.Get("/login?next="+board).Says("will move to your account").
		Submit("/login", "username", "member", "password", apptest.Password).Says("member", "Resign")
	host.Get(board).Says("member", "Resign")
}

func TestWithoutVisitorsThePagesAskForAnAccount(t *testing.T) {
	site := apptest.New(t, func(_ *apptest.Site, c *app.Config) { c.Accounts.NoVisitors = true })
	offer := site.Register("member").Post("/challenges", JSON{"unlisted": true, "rules": JSON{"rated": false}}).Want(http.StatusCreated)
	browser := webtest.Stranger(site)
	browser.Get("/").Says("Register and play").Lacks("Make a move")
	browser.Get("/challenges/" + offer.String("id")).Lacks("Accept and play")
	for _, page := range []*webtest.Page{browser.Get("/play/invite"), browser.Get("/computer").Says("Log in to play").Submit("/computer")} {
		if !strings.HasPrefix(page.Path, "/login") {
			t.Errorf("a stranger is at %s", page.Path)
		}
	}
}

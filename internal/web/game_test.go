package web_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

// gameTable is a game that has begun, with its players by colour.
type gameTable struct {
	site         *apptest.Site
	game         *play.Game
	path         string
	white, black *apptest.Client
}

func sitDown(site *apptest.Site, rules apptest.JSON) gameTable {
	site.T.Helper()
	all := site.RegisterAll("tester-one", "tester-two")
	game := all["tester-one"].Challenge(all["tester-two"], rules)
	return gameTable{site: site, game: game, path: "/games/" + game.ID, white: all[game.White], black: all[game.Black]}
}

func (g gameTable) play(moves ...string) *play.Game {
	g.site.T.Helper()
	return apptest.Players{g.white.Username: g.white, g.black.Username: g.black}.Play(g.site.Game(g.game.ID), moves...)
}

func TestMovesByPlainForm(t *testing.T) {
	g := sitDown(apptest.New(t), nil)
	white, black := webtest.As(g.white), webtest.As(g.black)
	first := white.Get(g.path).Says("Your turn", "You can play: 21-17")
	black.Get(g.path).Submit("/move", "move", "10-14").Want(http.StatusConflict)
	first.Submit("/move", "move", "22-18").Says("1. 22-18", "Black to move")
	first.Submit("/move", "move", "22-18").Says("Black to move")
	black.Get(g.path).Submit("/move", "move", "10-13").Says("1. 22-18 10-13")
	white.Get(g.path).Submit("/move", "move", "21-17")

	refused := black.Get(g.path).Submit("/move", "move", "9-14").Want(http.StatusUnprocessableEntity, "13x22")
	if _, kept := refused.Form("/move"); kept.Get("move") != "9-14" {
		t.Errorf("the form holds %v", kept)
	}
	refused.Submit("/move", "move", "nonsense").Submit("/preferences", "language", "en").Says("Your turn")
	refused.Submit("/move", "move", "13x22").Says("2. 21-17 13x22")
	if game := g.site.Game(g.game.ID); game.Ply != 4 {
		t.Errorf("the game has the moves %v", game.Moves)
	}
}

func TestTheBoardTurnsForBlackAndASpectatorCannotAct(t *testing.T) {
	g := sitDown(apptest.New(t), nil)
	if page := webtest.As(g.black).Get(g.path); !strings.Contains(page.HTML, `data-orientation="black"`) {
		t.Error("Black does not play from the bottom")
	}
	spectator := webtest.As(g.site.Register("tester-watching"))
	_, token := spectator.Get(g.path).Says("White to move").Lacks("Resign").Lacks("Chat").Form("/logout")
	for _, act := range []string{g.path + "/resign", g.path + "/move", "/matches/" + g.game.MatchID + "/chat"} {
		spectator.Post(act, token).Want(http.StatusForbidden)
	}
}

func TestAMatchFromDrawOfferToRematch(t *testing.T) {
	g := sitDown(apptest.New(t), apptest.JSON{"wins": 2})
	white, black := webtest.As(g.white), webtest.As(g.black)
	white.Get(g.path).Submit("/draw").Says("Draw offered")
	black.Get(g.path).Says("offers a draw").Submit("/answer").Lacks("offers a draw").Submit("/draw")
	white.Get(g.path).Submit("/answer", "accept", "on").Says("Draw by agreement", "Next game")

	board := "/matches/" + g.game.MatchID + "/board"
	white.Get(board).Says("Game 2").Submit("/resign").Says(g.black.Username + " won by resignation")
	last := black.Get(board).Says("Game 3").Submit(g.game.MatchID + "/resign").Says(g.white.Username + " wins the match (by resignation)")

	last.Submit("/rematch").Says("You have offered a rematch")
	again := white.Get(last.Path).Says("asks for a rematch").Submit("/accept").Says("Game 1", "first to 2")
	if again.Path == g.path {
		t.Error("the rematch is the old game")
	}
	white.Get("/matches/"+g.game.MatchID).Says("1 draw", "Game 3", "Go to the rematch")
}

func TestReadyAndNotTurningUp(t *testing.T) {
	g := sitDown(apptest.New(t, apptest.FakeTime), apptest.JSON{"clock": apptest.JSON{"initial_seconds": 180}})
	white := webtest.As(g.white)
	white.Get(g.path).Says("3:00", "within 0:30").Submit("/ready").Says("Waiting for " + g.black.Username)
	g.site.Advance(time.Minute)
	white.Get(g.path).Says("Game cancelled", "did not turn up")
}

func TestAnAbandonedGameCanBeClaimed(t *testing.T) {
	g := sitDown(apptest.New(t, apptest.FakeTime), nil)
	g.play("22-18")
	white := webtest.As(g.white)
	white.Get(g.path).Lacks("Claim the win")
	// A sighting is stored a moment after the request, so the first hour may not count.
	g.site.Eventually("the claim is granted", func() bool {
		g.site.Advance(play.ClaimAfter + time.Minute)
		return white.Get(g.path).Submit("/claim").Status == http.StatusOK
	})
	white.Get(g.path).Says("You won by abandonment")
}

func TestChatWithMuteReportAndBlock(t *testing.T) {
	g := sitDown(apptest.New(t), nil)
	white, black := webtest.As(g.white), webtest.As(g.black)
	const line = `<img src=x> good luck`
	white.Get(g.path).Submit("/chat", "text", strings.Repeat("a", 301)).Want(http.StatusUnprocessableEntity, "at most 300")
	white.Get(g.path).Submit("/chat", "text", line)
	webtest.Stranger(g.site).Get(g.path).Lacks("good luck")
	black.Get(g.path).Says(line).Submit("/mute", "muted", "on").Lacks("good luck").Submit("/mute").Says(line)

	black.Get("/players/"+g.white.Username+"/report?match="+g.game.MatchID).Submit("/report", "text", "A test.").
		Says("The administrators have your report").Submit("/block", "blocked", "on").Says("The chat is closed")
	black.Get("/account").Submit("/block").Says("You have unblocked", "You block nobody")
}

func TestProfileAndLeaderboardAfterARatedGame(t *testing.T) {
	g := sitDown(apptest.New(t), nil)
	g.play("22-18", "10-13")
	g.white.Post(g.path+"/resign", nil).OK()
	profile := webtest.As(g.white).Get("/players/"+g.black.Username).
		Says("Italian draughts 1662?", "1 win · 0 draws · 0 losses", "+162 Won", "against this player: 0 wins · 0 draws · 1 loss")
	if !strings.Contains(profile.HTML, "from 1500 to 1662") {
		t.Error("the profile has no rating graph")
	}
	visitor := webtest.Stranger(g.site)
	visitor.Get("/players").Says("1 "+g.black.Username+" 1662?", "2 "+g.white.Username+" 1338?")
	visitor.Get("/players?established=on").Says("Nobody is ranked")
	visitor.Get("/players?list=all&name=TESTER-T").Says("tester-two").Lacks("tester-one")
}

package playpages_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestMovesByPlainForm(t *testing.T) {
	g := webtest.SitDown(apptest.New(t), nil)
	white, black := webtest.As(g.White), webtest.As(g.Black)
	first := white.Get(g.Path).Says("Your turn", "You can play: 21-17")
	black.Get(g.Path).Submit("/move", "move", "10-14").Want(http.StatusConflict)
	first.Submit("/move", "move", "22-18").Says("1. 22-18", "Black to move")
	first.Submit("/move", "move", "22-18").Says("Black to move")
	black.Get(g.Path).Submit("/move", "move", "10-13").Says("1. 22-18 10-13")
	white.Get(g.Path).Submit("/move", "move", "21-17")

	refused := black.Get(g.Path).Submit("/move", "move", "9-14").Want(http.StatusUnprocessableEntity, "13x22")
	if _, kept := refused.Form("/move"); kept.Get("move") != "9-14" {
		t.Errorf("the form holds %v", kept)
	}
	refused.Submit("/move", "move", "nonsense").Submit("/preferences", "language", "en").Says("Your turn")
	refused.Submit("/move", "move", "13x22").Says("2. 21-17 13x22")
	if game := g.Site.Game(g.ID); game.Ply != 4 {
		t.Errorf("the game has the moves %v", game.Moves)
	}
}

func TestTheBoardTurnsForBlackAndASpectatorCannotAct(t *testing.T) {
	g := webtest.SitDown(apptest.New(t), nil)
	if page := webtest.As(g.Black).Get(g.Path); !strings.Contains(page.HTML, `data-orientation="black"`) {
		t.Error("Black does not play from the bottom")
	}
	spectator := webtest.As(g.Site.Register("tester-watching"))
	_, token := spectator.Get(g.Path).Says("White to move").Lacks("Resign").Lacks("Chat").Form("/logout")
	for _, act := range []string{g.Path + "/resign", g.Path + "/move", "/matches/" + g.MatchID + "/chat"} {
		spectator.Post(act, token).Want(http.StatusForbidden)
	}
}

func TestAMatchFromDrawOfferToRematch(t *testing.T) {
	g := webtest.SitDown(apptest.New(t), apptest.JSON{"wins": 2})
	white, black := webtest.As(g.White), webtest.As(g.Black)
	white.Get(g.Path).Submit("/draw").Says("Draw offered")
	black.Get(g.Path).Says("offers a draw").Submit("/answer").Lacks("offers a draw").Submit("/draw")
	white.Get(g.Path).Submit("/answer", "accept", "on").Says("Draw by agreement", "Next game")

	board := "/matches/" + g.MatchID + "/board"
	white.Get(board).Says("Game 2").Submit("/resign").Says(g.Black.Username + " won by resignation")
	last := black.Get(board).Says("Game 3").Submit(g.MatchID + "/resign").Says(g.White.Username + " wins the match (by resignation)")

	last.Submit("/rematch").Says("You have offered a rematch")
	again := white.Get(last.Path).Says("asks for a rematch").Submit("/accept").Says("Game 1", "first to 2")
	if again.Path == g.Path {
		t.Error("the rematch is the old game")
	}
	white.Get("/matches/"+g.MatchID).Says("1 draw", "Game 3", "Go to the rematch")
}

func TestReadyAndNotTurningUp(t *testing.T) {
	g := webtest.SitDown(apptest.New(t, apptest.FakeTime), apptest.JSON{"clock": apptest.JSON{"initial_seconds": 180}})
	white := webtest.As(g.White)
	white.Get(g.Path).Says("3:00", "within 0:30").Submit("/ready").Says("Waiting for " + g.Black.Username)
	g.Site.Advance(time.Minute)
	white.Get(g.Path).Says("Game cancelled", "did not turn up")
}

func TestAnAbandonedGameCanBeClaimed(t *testing.T) {
	g := webtest.SitDown(apptest.New(t, apptest.FakeTime), nil)
	g.Play("22-18")
	white := webtest.As(g.White)
	white.Get(g.Path).Lacks("Claim the win")
	// A sighting is stored a moment after the request, so the first hour may not count.
	g.Site.Eventually("the claim is granted", func() bool {
		g.Site.Advance(play.ClaimAfter + time.Minute)
		return white.Get(g.Path).Submit("/claim").Status == http.StatusOK
	})
	white.Get(g.Path).Says("You won by abandonment")
}

func TestChatWithMuteReportAndBlock(t *testing.T) {
	g := webtest.SitDown(apptest.New(t), nil)
	white, black := webtest.As(g.White), webtest.As(g.Black)
	const line = `<img src=x> good luck`
	white.Get(g.Path).Submit("/chat", "text", strings.Repeat("a", 301)).Want(http.StatusUnprocessableEntity, "at most 300")
	white.Get(g.Path).Submit("/chat", "text", line)
	webtest.Stranger(g.Site).Get(g.Path).Lacks("good luck")
	black.Get(g.Path).Says(line).Submit("/mute", "muted", "on").Lacks("good luck").Submit("/mute").Says(line)

	black.Get("/players/"+g.White.Username+"/report?match="+g.MatchID).Submit("/report", "text", "A test.").
		Says("The administrators have your report").Submit("/block", "blocked", "on").Says("The chat is closed")
	black.Get("/account").Submit("/block").Says("You have unblocked", "You block nobody")
}

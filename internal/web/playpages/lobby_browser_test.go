package playpages_test

import (
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func wantNoSidewaysScroll(t *testing.T, page *browsertest.Page, screenshot string) {
	t.Helper()
	page.Screenshot(screenshot)
	var width int
	if page.Eval("document.documentElement.scrollWidth", &width); width > 360 {
		t.Errorf("%s is %d px wide", screenshot, width)
	}
}

func TestACorrespondencePlayerOnAPhoneKnowsWhatAwaits(t *testing.T) {
	t.Parallel()
	g := webtest.SitDown(newSite(t), apptest.JSON{"clock": apptest.JSON{"days_per_move": 3}, "wins": 2})
	g.Play("22-18", "9-13")
	g.Site.Advance(30*time.Hour + 30*time.Minute)
	page := phone(g.White).Go("/challenges")
	page.WaitText("#agenda .move-due", "Tocca a te · ancora 1")

	g.Black.Post(g.Path+"/draw/offer", nil).OK()
	declined := g.White.Post("/challenges", apptest.JSON{"opponent": g.Black.Username}).String("id")
	g.Black.Post("/challenges/"+declined+"/decline", nil).OK()
	page.WaitText("#agenda", g.Black.Username+" offre la patta")
	page.WaitText("#agenda", "ha rifiutato la tua sfida")
	wantNoSidewaysScroll(t, page, "lobby-agenda")
	for name, path := range map[string]string{"lobby-games": "/games", "lobby-profile": "/players/" + g.Black.Username} {
		page.Go(path).WaitText(".move-due", "Tocca a te")
		wantNoSidewaysScroll(t, page, name)
	}

	page.Go("/challenges")
	g.Site.Advance(42 * time.Hour)
	page.WaitText("#agenda", "Hai perso per il tempo contro "+g.Black.Username)
	page.WaitText("#agenda .move-due", "Tocca a "+g.Black.Username)
}

func TestAnInvitationWaitsForItsAuthorAndASpectatorFollowsTheRematch(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	host, friend := site.Register("tester-host"), site.Register("tester-friend")
	invitation := host.Post("/challenges", apptest.JSON{"unlisted": true, "rules": apptest.JSON{"clock": webtest.Clock(300, 3)}}).String("id")
	page := phone(friend).Go("/challenges/" + invitation)
	page.Click(`[action$="/accept"] button`)
	page.Click(`[action$="/ready"] button`)
	page.WaitText("#turning-up", "In attesa di tester-host")
	wantNoSidewaysScroll(t, page, "lobby-invitation")
	board := page.Path()

	// The friend reads something else, and is called back when the host comes.
	page.Go("/rules/matches").WaitText("body", "in attesa di tester-host")
	site.Settle()
	site.Advance(2 * time.Hour)
	host.Post(board+"/ready", nil).OK()
	page.WaitPath(board)

	game := apptest.Players{host.Username: host, friend.Username: friend}.PlayFirst(site.Game(strings.TrimPrefix(board, "/games/")), 2)
	spectator := browsertest.New(t, site.URL).Phone().Language("it").Go(board)
	page.Wait("#stop")
	wantNoSidewaysScroll(t, page, "lobby-stop-button")
	host.Post(board+"/stop/offer", nil).OK()
	page.Wait("#stop-asked")
	wantNoSidewaysScroll(t, page, "lobby-stop-asked")
	page.Click(`#stop-asked [name="accept"]`)
	page.Click(`[action$="/rematch"] button`)
	page.WaitText("#panel", "Hai proposto la rivincita")
	spectator.WaitText("#ending", "Patta")
	rematch := host.Post("/matches/"+game.MatchID+"/rematch", nil).OK().String("match_id")
	spectator.WaitPath("/games/" + site.Match(rematch).Games[0])
	spectator.Go("/matches/"+game.MatchID).WaitText("#match", "Partite vinte · 1 patta")
	wantNoSidewaysScroll(t, spectator, "lobby-match")
}

func TestABeginnerKeepsTheLevelThroughRegistrationAndReadsInPeace(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	page := browsertest.New(t, site.URL).Phone().Language("it").Go("/computer")
	page.Click(`label:has([name="level"][value="1"])`)
	page.Click(`label:has([name="clock"][value="realtime"])`)
	page.Click(`label:has([name="colour"][value="white"])`)
	wantNoSidewaysScroll(t, page, "lobby-computer")
	page.Go(page.Attribute(`a[href^="/register?"]`, "href"))
	page.Fill("#username", "tester-beginner")
	page.Fill("#password", apptest.Password)
	page.Follow("main button")
	page.Follow("main form > p > button")
	page.WaitText(".seat.black", "Computer 1")
	site.Advance(10 * time.Minute)
	page.Move("22-18")
	id := strings.TrimPrefix(page.Path(), "/games/")
	site.Eventually("the computer replies", func() bool { return site.Game(id).Ply == 2 })
	if clock := site.Game(id).Clock; clock == nil || clock.WhiteMS < 600_000 {
		t.Errorf("reading cost time: %+v", clock)
	}
}

package visitors_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

type JSON = apptest.JSON

const day = 24 * time.Hour

func credentials(username string) JSON {
	return JSON{"username": username, "password": apptest.Password}
}

// againstComputer starts a game, and makes its first move.
func againstComputer(c *apptest.Client) *play.Game {
	offer := c.Post("/challenges", JSON{"opponent": "computer-1", "colour": "white"}).Want(http.StatusCreated)
	game := c.Site.Game(c.Site.Match(offer.String("match_id")).Games[0])
	c.Move(game, "22-18").OK()
	return game
}

func wantCount(t *testing.T, site *apptest.Site, path string, want int) {
	t.Helper()
	site.Settle()
	if err := site.Archive.Work(t.Context()); err != nil {
		t.Fatal(err)
	}
	if got := site.Stranger().Get(path).OK().Len("items"); got != want {
		t.Errorf("%s lists %d, want %d", path, got, want)
	}
}

func kindOf(c *apptest.Client) string {
	return c.Site.Stranger().Get("/players/" + c.Username).OK().String("kind")
}

func TestRegisteringKeepsTheGamesAndEndsTheOldTokens(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		site.Register("taken")
		made := site.Stranger().Post("/sessions/visitor", nil).Want(http.StatusCreated)
		visitor := &apptest.Client{Site: site, Username: made.String("username"), Token: made.String("access_token")}
		game := againstComputer(visitor)
		socket := visitor.Dial("me")
		socket.Next()
		for _, list := range []string{"/games", "/players?prefix=guest"} {
			wantCount(t, site, list, 0)
		}
		visitor.Post("/games/"+game.ID+"/resign", nil).OK()
		wantCount(t, site, "/archive/games", 0)

		site.Advance(time.Hour)
		visitor.Post("/players", credentials("tester")).Refused(http.StatusUnauthorized, "unauthenticated")
		renewed := visitor.Post("/sessions/refresh", JSON{"refresh_token": made.String("refresh_token")}).OK()
		visitor.Token = renewed.String("access_token")
		visitor.Post("/players", credentials("Taken")).Refused(http.StatusConflict, "username_taken")
		visitor.Post("/players", credentials("tester")).Want(http.StatusCreated)

		if got := site.Game(game.ID).White; got != "tester" {
			t.Errorf("White is %s", got)
		}
		wantCount(t, site, "/players/tester/games", 1)
		wantCount(t, site, "/archive/games", 1)
		socket.Closed()
		visitor.Get("/me").Want(http.StatusUnauthorized)
		visitor.Post("/sessions/refresh", JSON{"refresh_token": renewed.String("refresh_token")}).Want(http.StatusUnauthorized)
		site.Advance(2 * accounts.VisitorLifetime)
		visitor.Username = "tester"
		visitor.Login().Post("/quick-pairings", nil).Want(http.StatusCreated)
	}, apptest.FakeTime)
}

func TestAVisitorPlaysOnlyUnratedWithoutChatAndNeverAPupil(t *testing.T) {
	site := apptest.New(t)
	member, visitor := site.Register("member"), site.Visitor()
	link := func(by *apptest.Client, rules JSON) string {
		return "/challenges/" + by.Post("/challenges", JSON{"unlisted": true, "rules": rules}).Want(http.StatusCreated).String("id")
	}
	visitor.Post(link(member, JSON{})+"/accept", nil).Refused(http.StatusForbidden, "visitors_play_unrated")
	visitor.Post("/challenges", JSON{"rules": JSON{"rated": true}}).Refused(http.StatusForbidden, "visitors_play_unrated")
	member.Post("/challenges", JSON{"opponent": visitor.Username, "rules": JSON{"rated": true}}).Refused(http.StatusForbidden, "visitors_play_unrated")
	chat := "/matches/" + visitor.Post(link(member, JSON{"rated": false})+"/accept", nil).OK().String("match_id") + "/chat"
	visitor.Post(chat, JSON{"text": "Hello"}).Refused(http.StatusForbidden, "not_for_visitors")
	member.Post(chat, JSON{"text": "Hello"}).Refused(http.StatusForbidden, "no_chat_with_visitors")
	if member.Challenge(visitor, JSON{}).Rated {
		t.Error("a visitor's game is rated")
	}
	if kind := visitor.Post("/challenges", nil).Want(http.StatusCreated).String("kind"); kind != "link" {
		t.Errorf("a visitor's challenge to nobody is %s", kind)
	}
	event := member.Post("/tournaments", JSON{"name": "Test", "format": "round_robin"}).Want(http.StatusCreated).String("id")
	visitor.Post("/tournaments/"+event+"/entries", nil).Refused(http.StatusForbidden, "not_for_visitors")

	pupil := member.Pupil(member.Post("/clubs", JSON{"name": "Test school"}).Want(http.StatusCreated).String("id"), "Test Pupil")
	visitor.Post(link(pupil, JSON{"rated": false})+"/accept", nil).Refused(http.StatusForbidden, "pupils_play_in_club")
	pupil.Post(link(visitor, JSON{})+"/accept", nil).Refused(http.StatusForbidden, "pupils_play_in_club")

	visitor.Dial("me").Next()
	member.Dial("me").Next()
	site.Eventually("both are online", func() bool {
		return member.Get("/players/"+visitor.Username).Value("online") == true && member.Get("/players/member").Value("online") == true
	})
	if online, err := site.Players.CountOnline(t.Context()); online != 1 || err != nil {
		t.Errorf("%d are counted online, %v", online, err)
	}
}

func TestLoggingInBringsTheGamesToTheAccount(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		member, friend, visitor := site.Register("member"), site.Register("friend"), site.Visitor()
		visitor.Post("/games/"+againstComputer(visitor).ID+"/resign", nil).OK()
		going, withSelf := visitor.Challenge(friend, JSON{}), visitor.Challenge(member, JSON{})
		invitation := visitor.Post("/challenges", nil).Want(http.StatusCreated).String("id")
		visitor.Post("/sessions", JSON{"username": "member", "password": "wrong"}).Want(http.StatusUnauthorized)
		visitor.Get("/me").OK()
		visitor.Post("/sessions", credentials("member")).Want(http.StatusCreated)

		wantCount(t, site, "/players/member/games", 3)
		wantCount(t, site, "/players/member/rivals", 2)
		wantCount(t, site, "/archive/games?player=member", 1)
		apptest.Players{"member": member, "friend": friend}.Play(site.Game(going.ID), "22-18", "11-15")
		if game := site.Game(withSelf.ID); game.White == game.Black || !game.Status.Over() {
			t.Errorf("the game against the account itself is %s – %s, %s", game.White, game.Black, game.Status)
		}
		if by := friend.Post("/challenges/"+invitation+"/accept", nil).OK().String("challenger"); by != "member" {
			t.Errorf("the invitation is from %s", by)
		}
		visitor.Get("/me").Want(http.StatusUnauthorized)
	}, apptest.FakeTime)
}

func TestAVisitorIsClearedAWeekAfterTheirLastUse(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		member, gone, slow := site.Register("member"), site.Visitor(), site.Visitor()
		practice, untimed := againstComputer(gone), gone.Challenge(member, JSON{})
		invitation := gone.Post("/challenges", nil).Want(http.StatusCreated).String("id")
		postal := slow.Challenge(member, JSON{"clock": JSON{"days_per_move": 10}})
		apptest.Players{"member": member, slow.Username: slow}.Play(postal, "22-18", "11-15")
		made := site.Stranger().Post("/sessions/visitor", nil).Want(http.StatusCreated)
		returning := &apptest.Client{Site: site, Username: made.String("username")}

		site.Advance(6 * day)
		returning.Post("/sessions/refresh", JSON{"refresh_token": made.String("refresh_token")}).OK()
		if kindOf(gone) != "visitor" {
			t.Fatal("cleared early")
		}
		site.Advance(day + time.Minute)
		if got := [3]string{kindOf(gone), kindOf(slow), kindOf(returning)}; got != [3]string{"deleted", "visitor", "visitor"} {
			t.Errorf("after a week: %v", got)
		}
		if m := site.Match(untimed.MatchID); m.Winner == nil || *m.Winner != "member" {
			t.Errorf("the opponent's match is %s", m.Status)
		}
		if got := [2]string{string(site.Game(practice.ID).Status), member.Get("/challenges/" + invitation).String("status")}; got != [2]string{"cancelled", "cancelled"} {
			t.Errorf("the game against the computer and the invitation: %v", got)
		}
		member.Post("/matches/"+untimed.MatchID+"/rematch", nil).Refused(http.StatusForbidden, "cannot_play_them")
		site.Advance(4 * day)
		site.Advance(4 * day)
		if kindOf(slow) != "deleted" || kindOf(returning) != "deleted" {
			t.Error("not cleared in the end")
		}
	}, apptest.FakeTime)
}

func TestVisitorsAreLimitedAndCanBeTurnedOff(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime, apptest.Limited)
	var visitor *apptest.Client
	for range 40 {
		visitor = site.Visitor()
	}
	site.Stranger().Post("/sessions/visitor", nil).Refused(http.StatusTooManyRequests, "rate_limited")

	off := apptest.Start(t, site.Config.Storage.Location, apptest.FakeTime, func(_ *apptest.Site, c *app.Config) { c.Accounts.NoVisitors = true })
	off.Stranger().Post("/sessions/visitor", nil).Refused(http.StatusForbidden, "visitors_off")
	visitor.On(off).Get("/me").Want(http.StatusUnauthorized)

	site.Admin("admin").Do(http.MethodPut, "/admin/registration", JSON{"open": false})
	site.Stranger().Post("/sessions/visitor", nil).Refused(http.StatusForbidden, "visitors_off")
	visitor.Post("/players", credentials("tester")).Refused(http.StatusForbidden, "registration_closed")
	againstComputer(visitor)
}

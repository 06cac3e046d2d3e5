package api_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

func credentials(username, password string) JSON {
	return JSON{"username": username, "password": password}
}

func holding(site *apptest.Site, token string) *apptest.Client {
	return &apptest.Client{Site: site, Token: token}
}

func TestRegistration(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		site.Register("Test-One")
		anyone := site.Stranger()
		anyone.Post("/players", credentials("tEST-oNE", apptest.Password)).Refused(409, "username_taken")
		for username, code := range map[string]string{
			"": "required", "x": "too_short", strings.Repeat("x", 33): "too_long", "two words": "bad_username",
			"<b>": "bad_username", "nicolò": "bad_username", "Guest-1": "reserved_username", "computer": "reserved_username",
		} {
			anyone.Post("/players", credentials(username, apptest.Password)).Refused(422, code)
		}
		anyone.Post("/players", credentials("test-two", "short")).Refused(422, "too_short")
		anyone.Post("/sessions", credentials("test-one", "not the password")).Refused(401, "wrong_credentials")
		anyone.Post("/sessions", credentials("nobody", apptest.Password)).Refused(401, "wrong_credentials")
		anyone.Post("/sessions", credentials("TEST-ONE", apptest.Password)).Want(http.StatusCreated)
		if found := anyone.Get("/players?prefix=TEST").OK(); found.Len("items") != 1 || found.String("items.0.username") != "Test-One" {
			t.Errorf("search gave %s", found.Body)
		}
	})
}

func TestRefreshTokensRotate(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		anyone := site.Register("test-one")
		refresh := func(pair *apptest.Response) *apptest.Response {
			return site.Stranger().Post("/sessions/refresh", JSON{"refresh_token": pair.String("refresh_token")})
		}
		first := anyone.Post("/sessions", credentials("test-one", apptest.Password))
		holding(site, first.String("refresh_token")).Get("/me").Refused(401, "unauthenticated")
		site.Advance(15 * time.Minute)
		holding(site, first.String("access_token")).Get("/me").Refused(401, "unauthenticated")

		second := refresh(first).OK()
		refresh(first).Refused(401, "bad_refresh_token")
		holding(site, second.String("access_token")).Get("/me").OK()

		// Much later, the old token can only be a stolen copy.
		site.Advance(time.Minute)
		refresh(first).Refused(401, "bad_refresh_token")
		refresh(second).Refused(401, "bad_refresh_token")
		holding(site, second.String("access_token")).Get("/me").Refused(401, "unauthenticated")
	}, apptest.FakeTime)
}

func TestLogoutAndAPasswordChangeRevoke(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		kept := site.Register("test-one")
		login := func() (*apptest.Client, JSON) {
			pair := kept.Post("/sessions", credentials("test-one", apptest.Password)).Want(http.StatusCreated)
			return holding(site, pair.String("access_token")), JSON{"refresh_token": pair.String("refresh_token")}
		}
		leaving, refresh := login()
		socket := leaving.Dial()
		leaving.Do(http.MethodDelete, "/sessions/current", nil).Want(http.StatusNoContent)
		leaving.Get("/me").Refused(401, "unauthenticated")
		leaving.Post("/sessions/refresh", refresh).Refused(401, "bad_refresh_token")
		if status := socket.Closed(); status != 4401 {
			t.Errorf("the socket closed with %d", status)
		}

		other, refresh := login()
		other.Get("/me").OK()
		change := JSON{"current_password": "a wrong guess", "new_password": "a new password"}
		kept.Do(http.MethodPut, "/me/password", change).Refused(422, "wrong_password")
		change["current_password"] = apptest.Password
		kept.Do(http.MethodPut, "/me/password", change).Want(http.StatusNoContent)
		other.Get("/me").Refused(401, "unauthenticated")
		other.Post("/sessions/refresh", refresh).Refused(401, "bad_refresh_token")
		other.Post("/sessions", credentials("test-one", apptest.Password)).Refused(401, "wrong_credentials")
		other.Post("/sessions", credentials("test-one", "a new password")).Want(http.StatusCreated)
	})
}

func TestTheSigningKeyIsKeptAndIsEachSitesOwn(t *testing.T) {
	location := dbtest.SQLite(t)
	first := apptest.Start(t, location)
	player := first.Register("test-one")
	first.Stop()
	player.On(apptest.Start(t, location)).Get("/me").OK()
	player.On(apptest.New(t)).Get("/me").Refused(401, "unauthenticated")
}

func TestAClubBehindOneAddressGetsInAndAGuesserDoesNot(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		anyone := site.Stranger()
		for i := range 40 {
			member := site.Register(fmt.Sprint("test-member-", i))
			anyone.Post("/sessions", credentials(member.Username, "a typing slip")).Want(401)
			member.Login()
		}
		guess := func() *apptest.Response {
			return anyone.Post("/sessions", credentials("test-member-0", "a wild guess"))
		}
		for range 9 {
			guess().Want(401)
		}
		if guess().Refused(429, "rate_limited").Header.Get("Retry-After") != "60" {
			t.Error("no Retry-After")
		}
		anyone.Post("/sessions", credentials("test-member-1", apptest.Password)).Want(http.StatusCreated)
		site.Advance(time.Minute)
		anyone.Post("/sessions", credentials("test-member-0", apptest.Password)).Want(http.StatusCreated)

		for i := range 61 {
			anyone.Post("/players", credentials(fmt.Sprint("test-flood-", i), apptest.Password)).Want(http.StatusCreated)
		}
		anyone.Post("/players", credentials("test-last", apptest.Password)).Refused(429, "rate_limited")
	}, apptest.FakeTime, apptest.Limited)
}

func TestQuotasApplyUnlessLimitsAreOff(t *testing.T) {
	limited, free := apptest.New(t, apptest.Limited).Register("test-one"), apptest.New(t).Register("test-one")
	for range 20 {
		limited.Post("/challenges", nil).Want(http.StatusCreated)
		free.Post("/challenges", nil).Want(http.StatusCreated)
	}
	limited.Post("/challenges", nil).Refused(409, "quota_exceeded")
	free.Post("/challenges", nil).Want(http.StatusCreated)
}

func TestAPITokensKeepToTheirScopes(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		owner := site.Register("test-bot")
		owner.Post("/me/tokens", JSON{"name": "all", "scopes": []string{"account"}}).Refused(422, "unknown_value")
		made := owner.Post("/me/tokens", JSON{"name": "player", "scopes": []string{"play"}}).Want(http.StatusCreated)
		bot := holding(site, made.String("token"))
		bot.Post("/challenges", nil).Want(http.StatusCreated)
		bot.Get("/me/blocks").Refused(403, "missing_scope")
		bot.Post("/me/tokens", JSON{"name": "more", "scopes": []string{"chat"}}).Refused(403, "missing_scope")
		holding(site, made.String("token")+"x").Get("/me").Refused(401, "unauthenticated")

		if listed := owner.Get("/me/tokens").OK(); listed.String("items.0.name") != "player" || listed.Value("items.0.token") != nil {
			t.Errorf("listed %s", listed.Body)
		}
		owner.Do(http.MethodPut, "/me/bot", nil).Want(http.StatusNoContent)
		if site.Stranger().Get("/players/test-bot").Value("bot") != true {
			t.Error("the account is not marked as a bot")
		}
		revoke := "/me/tokens/" + made.String("id")
		site.Register("test-other").Do(http.MethodDelete, revoke, nil).Refused(404, "not_found")
		owner.Do(http.MethodDelete, revoke, nil).Want(http.StatusNoContent)
		bot.Get("/me").Refused(401, "unauthenticated")
	})
}

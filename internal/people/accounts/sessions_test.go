package accounts_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

// signIn returns the cookie of a new browser session.
func signIn(t *testing.T, player *apptest.Client) string {
	t.Helper()
	credentials := accounts.Credentials{Username: player.Username, Password: apptest.Password}
	cookie, err := player.Site.Accounts.LoginBrowser(t.Context(), credentials, accounts.Client{})
	if err != nil {
		t.Fatal(err)
	}
	return cookie
}

func wantSignedIn(t *testing.T, site *apptest.Site, cookie string, want bool) {
	t.Helper()
	if _, err := site.Accounts.AuthenticateCookie(t.Context(), cookie); want && err != nil || !want && !fault.Is(err, "unauthenticated") {
		t.Errorf("the cookie gave the error %v; it should sign in: %v", err, want)
	}
}

func TestASessionEndsUnlessItIsUsed(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	player := site.Register("test-one")
	used, idle := signIn(t, player), signIn(t, player)
	site.Leap(accounts.SessionLifetime - time.Minute)
	wantSignedIn(t, site, used, true)
	site.Leap(time.Minute)
	wantSignedIn(t, site, idle, false)
	wantSignedIn(t, site, used, true)
}

func TestTheOldestSessionMakesRoomForThe101st(t *testing.T) {
	site := apptest.New(t)
	player := site.Register("test-one")
	second := signIn(t, player)
	for range 98 {
		signIn(t, player)
	}
	player.Get("/me").OK()
	signIn(t, player)
	player.Get("/me").Refused(401, "unauthenticated")
	wantSignedIn(t, site, second, true)
}

func TestOnlyItsOwnerRevokesAToken(t *testing.T) {
	site := apptest.New(t)
	owner, other := site.Register("test-one"), site.Register("test-two")
	made := owner.Post("/me/tokens", apptest.JSON{"name": "test", "scopes": []string{"play"}}).Want(http.StatusCreated)
	program, path := &apptest.Client{Site: site, Token: made.String("token")}, "/me/tokens/"+made.String("id")
	other.Do(http.MethodDelete, path, nil).Refused(404, "not_found")
	program.Get("/me").OK()
	owner.Do(http.MethodDelete, path, nil).Want(http.StatusNoContent)
	program.Get("/me").Refused(401, "unauthenticated")
}

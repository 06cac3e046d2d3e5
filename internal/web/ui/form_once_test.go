package ui_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

// doubleClick sends a form to two servers at once, and a third time with the cookies that an answer
// has set. All three must end on the same page. It returns the last, and that page.
func doubleClick(t *testing.T, servers [2]*apptest.Site, who *webtest.Visitor, path, form string, pairs ...string) (*webtest.Visitor, *webtest.Page) {
	t.Helper()
	action, values := who.Get(path).Says().Form(form)
	for i := 0; i < len(pairs); i += 2 {
		values.Set(pairs[i], pairs[i+1])
	}
	copies := [2]*webtest.Visitor{who.CopyOn(servers[0]), who.CopyOn(servers[1])}
	var answers [2]*webtest.Page
	var sending sync.WaitGroup
	for i := range copies {
		sending.Go(func() { answers[i] = copies[i].Post(action, values) })
	}
	sending.Wait()
	last := copies[1].Post(action, values).Says()
	for _, answer := range answers {
		if answer.Says().Path != last.Path {
			t.Fatalf("%s led to %s and to %s", action, answer.Path, last.Path)
		}
	}
	for _, visitor := range copies {
		if page := visitor.Get("/account"); page.Path != "/account" {
			t.Fatalf("after %s, a copy is not logged in", action)
		}
	}
	return copies[1], last
}

func TestADoubleClickActsOnceAndSucceedsTwice(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		servers, admin := [2]*apptest.Site{site, site.Twin()}, webtest.As(site.Admin("test-admin"))
		site.Register("rival")
		stored := func() map[string][]string { return dbtest.Contents(t, site.Config.Storage.Location) }
		hidden := func(page *webtest.Page, pattern string) string {
			t.Helper()
			secret := regexp.MustCompile(pattern).FindString(page.HTML)
			if secret == "" || strings.Contains(fmt.Sprint(stored()), secret) {
				t.Fatalf("%s: the secret %q is missing, or can be read in the database", page.Path, secret)
			}
			return secret
		}

		me, _ := doubleClick(t, servers, webtest.Stranger(site), "/register", "/register", "username", "tester", "password", apptest.Password)
		me, _ = doubleClick(t, servers, me, "/account", "/account/password", "current_password", apptest.Password, "new_password", "second-test-password")
		doubleClick(t, servers, me, "/players/rival/report", "/report", "text", "Test")
		doubleClick(t, servers, me, "/tournaments/new", "/tournaments/new", "name", "Test")
		doubleClick(t, servers, me, "/challenges/new", "/challenges/new", "opponent", "rival")
		doubleClick(t, servers, me, "/archive/import", "/archive/import", "collection", "Test", "text", "1. 22-18 *")
		_, shown := doubleClick(t, servers, me, "/account", "/account/tokens", "name", "Test")
		hidden(shown, `dmr_[\w.-]+`)
		if tokens := strings.Count(me.Get("/account").HTML, "/revoke"); tokens != 1 {
			t.Errorf("%d API tokens", tokens)
		}
		for _, table := range []string{"reports", "tournaments", "challenges", "imports"} {
			if rows := stored()[table]; len(rows) != 1 {
				t.Errorf("%d %s", len(rows), table)
			}
		}

		// A second link would have ended the first.
		acts := len(stored()["admin_acts"])
		_, shown = doubleClick(t, servers, admin, "/admin/players/tester", "/reset-link")
		if acts = len(stored()["admin_acts"]) - acts; acts != 1 {
			t.Errorf("%d links", acts)
		}
		link := hidden(shown, `/reset-password\?token=[\w.-]+`)
		doubleClick(t, servers, webtest.Stranger(site), link, "/reset-password", "new_password", "third-test-password")
	})
}

func TestAFormActsAgainWhenAnythingDiffers(t *testing.T) {
	site := apptest.New(t)
	player := site.Register("tester")
	me := webtest.As(player)
	want := func(path string, count int) {
		t.Helper()
		if got := player.Get(path).Len("items"); got != count {
			t.Fatalf("%s has %d items, want %d", path, got, count)
		}
	}
	const create = "/tournaments/new"
	page := me.Get(create)
	page.Submit(create, "name", "").Want(http.StatusUnprocessableEntity)
	page.Submit(create, "name", "Test", "estimate", "on").Says()
	want("/tournaments", 0)
	page.Submit(create, "name", "Test").Says()
	page.Submit(create, "name", "Other").Says()
	me.Get(create).Submit(create, "name", "Test").Says()
	want("/tournaments", 3)

	action, values := me.Get("/archive/import").Form("/archive/import")
	values.Set("collection", "Test")
	for i, file := range []string{"1. 22-18 *", "1. 21-17 *"} {
		me.PostFile(action, values, file).Says()
		site.Settle()
		me.PostFile(action, values, file).Says()
		want("/imports", i+1)
	}
}

func TestASecretIsNotShownAgainAfterLoggingOut(t *testing.T) {
	me := webtest.As(apptest.New(t).Register("tester"))
	page := me.Get("/account")
	page.Submit("/account/tokens", "name", "Test").Says().Submit("/logout")
	if again := page.Submit("/account/tokens", "name", "Test").Want(http.StatusForbidden); strings.Contains(again.HTML, "dmr_") {
		t.Error("the token was shown")
	}
}

package ui_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestEveryFormRefusesAPostWithoutItsToken(t *testing.T) {
	site := apptest.New(t)
	visitor := webtest.As(site.Register("tester"))
	visitor.Get("/")
	forms := 0
	for _, route := range site.Echo.Routes() {
		// Mail programs post to /unsubscribe, which acts on a token of its own.
		if route.Method == http.MethodPost && !strings.HasPrefix(route.Path, "/api/") && route.Path != "/unsubscribe" {
			forms++
			visitor.Post(route.Path, url.Values{"_csrf": {"guessed"}}).Want(http.StatusForbidden, "This form has expired")
		}
	}
	if forms == 0 {
		t.Fatal("no form was found")
	}
	webtest.Stranger(site).Post("/login", url.Values{"_csrf": {""}}).Want(http.StatusForbidden)
}

func TestAnUploadNeedsALoginAndCannotFillMemory(t *testing.T) {
	site := apptest.New(t)
	webtest.Stranger(site).Post("/archive/import", nil).Says("Log in")
	webtest.As(site.Register("tester")).Post("/archive/import", url.Values{"text": {strings.Repeat("x", 2<<20)}}).
		Want(http.StatusRequestEntityTooLarge)
}

func TestAFormFromAnotherOriginIsRefusedEvenWithItsToken(t *testing.T) {
	visitor := webtest.As(apptest.New(t).Register("tester"))
	home := visitor.Get("/")
	visitor.Header.Set("Origin", "http://elsewhere.invalid")
	home.Submit("/logout").Want(http.StatusForbidden)
	visitor.Get("/account").Says("API tokens")
}

func TestTheSwitchesOverrideTheBrowser(t *testing.T) {
	visitor := webtest.Stranger(apptest.New(t))
	visitor.Header.Set("Accept-Language", "it-IT,it;q=0.9,en;q=0.5")
	page := visitor.Get("/rules/english").Says("Le regole della dama inglese").
		Submit("/preferences", "language", "en").Says("The rules of English draughts").
		Submit("/preferences", "theme", "dark")
	if !strings.Contains(page.HTML, `<html lang="en" data-theme="dark"`) {
		t.Errorf("got %.100s", page.HTML)
	}
	page.Submit("/preferences", "theme", "pink").Want(http.StatusUnprocessableEntity)
}

func TestBadAddressesAreRefusedWithTheirCause(t *testing.T) { apptest.Each(t, testBadAddresses) }

func testBadAddresses(t *testing.T, site *apptest.Site) {
	visitor := webtest.As(site.Register("tester"))
	for path, status := range map[string]int{
		"/nowhere": 404, "/rules/russian": 404, "/static/0/nothing.js": 404,
		"/games/none": 404, "/matches/none": 404, "/challenges/none": 404, "/players/nobody": 404,
		"/games/%00": 404, "/matches/%ff/board": 404, "/players/%00/report": 404,
		"/play?min_rating=many": 422, "/play?variant=russian": 422, "/play?cursor=%00": 422,
		"/players?list=russian": 422, "/players?list=all&name=%00": 422, "/players/tester?cursor=!": 422,
		"/rules/explain?variant=italian&fen=W:W99:B1": 422,
	} {
		if page := visitor.Get(path); page.Status != status && page.Status != http.StatusBadRequest {
			t.Errorf("%s: status %d, want %d: %s", path, page.Status, status, page.Text)
		}
	}
	_, token := visitor.Get("/").Form("/logout")
	token.Set("match", "\x00")
	token.Set("text", "A test.")
	site.Register("other")
	for _, path := range []string{"/games/%00/resign", "/account/tokens/%00/revoke", "/players/other/report"} {
		if page := visitor.Post(path, token); page.Status/100 != 4 {
			t.Errorf("%s: status %d: %s", path, page.Status, page.Text)
		}
	}
	visitor.Get("/challenges/new").Submit("/new", "fen", strings.Repeat("x", 70_000)).Want(http.StatusRequestEntityTooLarge, "65536")
}

func TestAssetsAreCachedOnlyUnderTheirOwnVersion(t *testing.T) {
	visitor := webtest.Stranger(apptest.New(t))
	home := visitor.Get("/")
	if policy := home.Header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
	sheet := visitor.Get(regexp.MustCompile(`/static/\w+/site.css`).FindString(home.HTML))
	if !strings.Contains(sheet.Header.Get("Cache-Control"), "immutable") ||
		strings.Index(sheet.HTML, "--page:") > strings.Index(sheet.HTML, ".board {") {
		t.Errorf("got %v and %d bytes", sheet.Header, len(sheet.HTML))
	}
	if old := visitor.Get("/static/older/site.css").Says(); old.Header.Get("Cache-Control") != "no-store" {
		t.Errorf("another version is cached: %v", old.Header)
	}
}

package server_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/app/server"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestHeadSpendsNothing(t *testing.T) {
	site := apptest.New(t, apptest.Limited)
	me := site.Register("tester")
	for range 10 {
		if head := me.Do(http.MethodHead, "/me/export", nil).OK(); len(head.Body) > 0 || head.Header.Get("Content-Length") == "0" {
			t.Fatalf("headers %v and body %s", head.Header, head.Body)
		}
	}
	browser := webtest.As(me)
	for range 10 {
		browser.Head("/account/export").Says()
	}
	me.Get("/me/export").OK()

	head := me.With("Cookie", "damiera_flash=Test").Do(http.MethodHead, "/docs", nil).OK()
	if cookies := strings.Join(head.Header.Values("Set-Cookie"), " "); strings.Contains(cookies, "damiera_flash") {
		t.Errorf("the message for the next page was taken: %s", cookies)
	}
}

func TestThePublicAddressIsAGoodOriginWhateverHostTheProxySends(t *testing.T) {
	for given, origin := range map[string]string{
		"http://dama.example.org:8080":  "http://dama.example.org:8080",
		"HTTPS://Dama.Example.org:443/": "https://dama.example.org",
		"http://città.example:8080":     "http://xn--citt-3na.example:8080",
		"http://[::1]:80":               "http://[::1]",
	} {
		public, err := server.ParsePublicURL(given)
		if err != nil {
			t.Fatal(err)
		}
		site := apptest.New(t, func(_ *apptest.Site, config *app.Config) { config.PublicURL = public })
		for from, want := range map[string][2]int{
			origin: {http.StatusSeeOther, http.StatusUpgradeRequired}, "http://other.example.org": {http.StatusForbidden, http.StatusForbidden},
		} {
			for i, request := range []*http.Request{
				httptest.NewRequest(http.MethodPost, site.URL+"/preferences", strings.NewReader("_csrf=test")),
				httptest.NewRequest(http.MethodGet, site.URL+"/api/v1/live", nil),
			} {
				request.Header = http.Header{"Origin": {from}, "Cookie": {"damiera_csrf=test"}, "Content-Type": {"application/x-www-form-urlencoded"}}
				answer := httptest.NewRecorder()
				if site.Echo.ServeHTTP(answer, request); answer.Code != want[i] {
					t.Errorf("at %s, %s from %s: %d, want %d", given, request.URL.Path, from, answer.Code, want[i])
				}
			}
		}
	}
}

func TestAPageSaysWhatIsWrongWithItsAddress(t *testing.T) {
	visitor := webtest.Stranger(apptest.New(t))
	visitor.Header.Set("Accept-Language", "it")
	visitor.Get("/archive?fen="+strings.Repeat("a", 5000)).Want(http.StatusBadRequest, "troppo lungo", "4096")
}

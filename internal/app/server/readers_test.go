package server_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

// reading is an answer, with its text unpacked.
type reading struct {
	*httptest.ResponseRecorder
	text       string
	wire       int
	compressed bool
}

// ask sends a request that takes gzip, with headers as name, value pairs.
func ask(site *apptest.Site, method, path, body string, headers ...string) reading {
	site.T.Helper()
	request := httptest.NewRequest(method, site.URL+path, strings.NewReader(body))
	request.Header.Set("Accept-Encoding", "gzip, deflate, br")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	r := reading{ResponseRecorder: httptest.NewRecorder()}
	site.Echo.ServeHTTP(r.ResponseRecorder, request)
	r.text, r.wire, r.compressed = r.Body.String(), r.Body.Len(), r.Header().Get("Content-Encoding") == "gzip"
	if r.compressed {
		unpacked, err := gzip.NewReader(r.Body)
		if err != nil {
			site.T.Fatal(err)
		}
		text, err := io.ReadAll(unpacked)
		if err != nil {
			site.T.Fatal(err)
		}
		r.text = string(text)
	}
	return r
}

func read(site *apptest.Site, path string, headers ...string) reading {
	site.T.Helper()
	return ask(site, http.MethodGet, path, "", headers...)
}

func sessionOf(player *apptest.Client) string {
	t, credentials := player.Site.T, accounts.Credentials{Username: player.Username, Password: apptest.Password}
	session, err := player.Site.Accounts.LoginBrowser(t.Context(), credentials, accounts.Client{})
	if err != nil {
		t.Fatal(err)
	}
	return accounts.CookieName + "=" + session
}

func TestReadsAreCompressedForThoseWhoTakeIt(t *testing.T) {
	site := apptest.New(t)
	event := webtest.NewEvent(site.Register("organiser"), webtest.InRoom(tournament.Swiss)).Guests(10).Start()
	sheet := regexp.MustCompile(`/static/\w+/site.css`).FindString(read(site, "/").text)
	for _, path := range []string{sheet, "/rules/italian", event.Path + "/rounds", "/api/v1" + event.Path + "/standings", "/api/v1/openapi.json"} {
		packed, plain := read(site, path), read(site, path, "Accept-Encoding", "gzip;q=0")
		if !packed.compressed || plain.compressed || len(packed.text) != len(plain.text) || packed.wire > plain.wire/2 {
			t.Errorf("%s: %d bytes in %d, and %d in %d without gzip", path, len(packed.text), packed.wire, len(plain.text), plain.wire)
		}
		if vary := strings.Join(plain.Header().Values("Vary"), ","); !strings.Contains(vary, "Accept-Encoding") {
			t.Errorf("%s varies by %q", path, vary)
		}
	}
}

func TestNoSecretIsCompressed(t *testing.T) {
	site := apptest.New(t)
	organiser, plan := site.Register("organiser"), webtest.InRoom(tournament.Swiss)
	plan.ByInvitation, plan.Description = true, strings.Repeat("A test. ", 200)
	event := webtest.NewEvent(organiser, plan).Guests(20)
	session, bearer, code := sessionOf(organiser), "Bearer "+organiser.Token, site.Event(event.ID).Row.InvitationCode
	wantPlain := func(what string, r reading, holding string) {
		t.Helper()
		if r.compressed || r.wire < 1024 || !strings.Contains(r.text, holding) || r.Header().Get("No-Gzip-Compression") != "" {
			t.Errorf("%s: status %d, %d bytes, %v", what, r.Code, r.wire, r.Header())
		}
	}
	wantPlain("the desk's invitation", read(site, event.Path+"/desk", "Cookie", session), code)
	wantPlain("the API's invitation", read(site, "/api/v1"+event.Path, "Authorization", bearer), code)
	wantPlain("the answer to a write", ask(site, http.MethodPost, "/api/v1"+event.Path+"/start", "", "Authorization", bearer), code)
	site.Settle()
	wantPlain("board cards", read(site, event.Path+"/print/cards", "Cookie", session), "<svg")
	wantPlain("board cards' tokens", read(site, "/api/v1"+event.Path+"/board-cards", "Authorization", bearer), `"token"`)
	for asker, want := range map[string]bool{"same-origin": true, "none": true, "same-site": false, "cross-site": false} {
		if got := read(site, "/account?guess=text", "Cookie", session, "Sec-Fetch-Site", asker); got.compressed != want {
			t.Errorf("asked for by %s, a page is compressed: %v", asker, got.compressed)
		}
	}

	const token = "TOKENOFTHETEST"
	field, seen := regexp.MustCompile(`name="_csrf" value="([^"]+)"`), map[string]bool{}
	for range 2 {
		page := read(site, "/login", "Cookie", "damiera_csrf="+token).text
		sent := field.FindStringSubmatch(page)[1]
		if strings.Contains(page, token) || seen[sent] {
			t.Errorf("the page holds the token as %s", sent)
		}
		seen[sent] = true
		for cookie, want := range map[string]int{token: http.StatusSeeOther, "TOKENOFANOTHER": http.StatusForbidden} {
			if got := post(site, "/preferences", "_csrf="+sent, "Cookie", "damiera_csrf="+cookie); got.Code != want {
				t.Errorf("with cookie %s: status %d", cookie, got.Code)
			}
		}
	}
}

func post(site *apptest.Site, path, form string, headers ...string) reading {
	return ask(site, http.MethodPost, path, form, append(headers, "Content-Type", "application/x-www-form-urlencoded")...)
}

func TestStrangersShareATournamentsPagesAndMayAskIfTheyChanged(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	event := webtest.NewEvent(site.Register("organiser"), webtest.InRoom(tournament.Swiss)).Guests(6).Start()
	paths := []string{
		event.Path, event.Path + "?find=1", event.Path + "/rounds", event.Path + "/projector", event.Path + "/print/results",
		"/embed" + event.Path + "/pairings", "/api/v1" + event.Path + "/standings",
	}
	tags := map[string]string{}
	for _, path := range paths {
		first, second := read(site, path), read(site, path, "Cookie", "damiera_csrf=OWN")
		tags[path] = first.Header().Get("ETag")
		if first.Code != http.StatusOK || tags[path] == "" || first.text != second.text || len(first.Header().Values("Set-Cookie")) > 0 {
			t.Errorf("%s: status %d, %v", path, first.Code, first.Header())
		}
		if first.Header().Get("X-Request-Id") == second.Header().Get("X-Request-Id") {
			t.Errorf("%s: two requests have one id", path)
		}
	}
	// A page shows when it was made.
	site.Eventually("a page is used again", func() bool {
		first := read(site, event.Path).text
		site.Leap(time.Millisecond)
		return read(site, event.Path).text == first
	})
	site.Advance(time.Minute)
	for _, path := range paths {
		if same := read(site, path, "If-None-Match", tags[path]); same.Code != http.StatusNotModified || same.wire > 0 {
			t.Errorf("%s, unchanged: status %d", path, same.Code)
		}
	}
	event.Set(event.Open()[0], desk.ResultInput{Outcome: tournament.FirstWins})
	for _, path := range paths {
		if changed := read(site, path, "If-None-Match", tags[path]); changed.Code != http.StatusOK {
			t.Errorf("%s, after a result: status %d", path, changed.Code)
		}
	}
}

func TestNothingOfOneReaderReachesAnother(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	organiser := site.Register("organiser")
	event := webtest.NewEvent(organiser, webtest.InRoom(tournament.Swiss)).Guests(6).Start()
	for sign, headers := range map[string][]string{
		`action="/logout"`:  {"Cookie", sessionOf(organiser)},
		"A-flash":           {"Cookie", "damiera_flash=A-flash"},
		`id="not-me"`:       {"Cookie", "damiera_seat=" + event.Open()[0].First.ID},
		`data-theme="dark"`: {"Cookie", "damiera_theme=dark"},
		`<html lang="it"`:   {"Accept-Language", "it"},
		"Registrati":        {"Cookie", "damiera_language=it"},
	} {
		before, own, after := read(site, event.Path), read(site, event.Path, headers...), read(site, event.Path)
		if !strings.Contains(own.text, sign) || strings.Contains(before.text+after.text, sign) {
			t.Errorf("%s is not for its reader alone", sign)
		}
	}
	if typed := read(site, event.Path+"?find=1&name=Typed"); !strings.Contains(typed.text, "Typed") || strings.Contains(read(site, event.Path+"?find=1").text, "Typed") {
		t.Error("a typed name is not for its reader alone")
	}
	own := read(site, "/api/v1"+event.Path, "Authorization", "Bearer "+organiser.Token)
	if sign := `"organiser":true`; !strings.Contains(own.text, sign) || strings.Contains(read(site, "/api/v1"+event.Path).text, sign) {
		t.Error("the organiser's part is not theirs alone")
	}
}

func TestOnlyHarmlessFormsTakeTheTokenOfASharedPage(t *testing.T) {
	site := apptest.New(t)
	event := webtest.NewEvent(site.Register("organiser"), webtest.InRoom(tournament.Swiss)).Guests(6).Start()
	webtest.Stranger(site).Get(event.Path+"?find=1").Submit("/seat", "name", "Guest 2").Says("Board")
	webtest.Stranger(site).Get(event.Path).Submit("/preferences", "language", "it").Says("Classifica")
	if got := post(site, "/login", "_csrf=shared"); got.Code != http.StatusForbidden {
		t.Errorf("a login: status %d", got.Code)
	}
	if got := post(site, "/preferences", "_csrf=shared&theme=dark", "Sec-Fetch-Site", "cross-site"); got.Code != http.StatusForbidden {
		t.Errorf("from another site: status %d", got.Code)
	}
}

func TestAnActShowsAtOnceOnEveryServer(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		servers, entrant := []*apptest.Site{site.Twin(), site}, site.Register("entrant")
		event := webtest.NewEvent(site.Register("organiser"), webtest.InRoom(tournament.Swiss)).Guests(5).Enter(entrant).Start()
		shows := func(path, sign string, act func()) {
			t.Helper()
			for step, want := range []bool{false, true} {
				if step == 1 {
					act()
				}
				for i, server := range servers {
					for _, cookie := range []string{"", "damiera_seat=any"} {
						if got := strings.Contains(read(server, path, "Cookie", cookie).text, sign); got != want {
							t.Errorf("after %d acts, server %d shows %s to %q: %v", step, i, sign, cookie, got)
						}
					}
				}
			}
		}
		shows(event.Path+"/rounds", "event-first won", func() { event.Set(event.Open()[0], desk.ResultInput{Outcome: tournament.FirstWins}) })
		// A name changes without the tournament's version.
		shows("/api/v1"+event.Path+"/entries", "Renamed Guest", func() {
			guest := site.Event(event.ID).EntryList()[1].Player
			event.Organiser.Do(http.MethodPatch, "/players/"+guest, apptest.JSON{"name": "Renamed Guest"}).OK()
		})
		shows(event.Path+"/entrants", "Renamed Again", func() {
			guest := site.Event(event.ID).EntryList()[2].Player
			event.Organiser.Do(http.MethodPatch, "/players/"+guest, apptest.JSON{"name": "Renamed Again"}).OK()
		})
		shows("/api/v1"+event.Path, "not_found", func() {
			webtest.As(event.Organiser).Get(event.Path+"/edit").Submit("/edit", "visibility", "private").Says("Private")
		})
	}, apptest.FakeTime)
}

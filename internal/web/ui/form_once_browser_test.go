package ui_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

// slowLine is the site over a line on which the answer to a form can be made never to arrive.
type slowLine struct {
	url     string
	holding atomic.Bool
	held    chan bool
}

func newSlowLine(t *testing.T, site *apptest.Site) *slowLine {
	line := &slowLine{held: make(chan bool, 1)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost || r.Header.Get("Damiera-Script") != "" || !line.holding.Swap(false) {
			site.Echo.ServeHTTP(w, r)
			return
		}
		site.Echo.ServeHTTP(httptest.NewRecorder(), r)
		line.held <- true
		<-r.Context().Done()
	}))
	t.Cleanup(server.Close)
	line.url = server.URL
	return line
}

// pointAt returns a function that clicks where an element is at present, as the given click of a series.
func pointAt(page *browsertest.Page, selector string) func(count int) {
	var at struct{ X, Y float64 }
	page.Wait(selector)
	page.Eval(`{
		const element = document.querySelector('`+selector+`');
		element.scrollIntoView({block: 'center', behavior: 'instant'});
		const box = element.getBoundingClientRect();
		({X: box.x + box.width / 2, Y: box.y + box.height / 2});
	}`, &at)
	return func(count int) {
		for _, kind := range []string{"mousePressed", "mouseReleased"} {
			page.Do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
				event := map[string]any{"type": kind, "x": at.X, "y": at.Y, "button": "left", "clickCount": count}
				return target.Call(ctx, "Input.dispatchMouseEvent", event, nil)
			}))
		}
	}
}

// clickTwice clicks a form's button again after the server has acted, and before its answer has come.
func (line *slowLine) clickTwice(t *testing.T, page *browsertest.Page, action string) {
	t.Helper()
	click := pointAt(page, `main form[action="`+action+`"] button:not([name], [type="button"])`)
	page.Eval("document.left = true", nil)
	line.holding.Store(true)
	click(1)
	select {
	case <-line.held:
	case <-time.After(time.Minute):
		t.Fatalf("%s was not sent", action)
	}
	click(2)
	page.WaitUntil("!document.left")
}

func TestADoubleClickWithoutScriptsActsOnce(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	line := newSlowLine(t, site)
	page := browsertest.New(t, line.url).Phone().Language("it").WithoutScripts().Go("/register")
	page.Fill(`[name="username"]`, "tester")
	page.Fill(`[name="password"]`, apptest.Password)
	line.clickTwice(t, page, "/register")
	page.WaitText("body", "tester")
	page.Screenshot("registered-twice")

	page.Go("/tournaments/new").Fill(`[name="name"]`, "Test")
	line.clickTwice(t, page, "/tournaments/new")
	page.WaitText("h1", "Test")

	file := filepath.Join(t.TempDir(), "test.pdn")
	if err := os.WriteFile(file, []byte("1. 22-18 *"), 0o600); err != nil {
		t.Fatal(err)
	}
	page.Go("/archive/import").Upload(`[name="file"]`, file)
	page.Fill(`[name="collection"]`, "Test")
	line.clickTwice(t, page, "/archive/import")
	page.WaitPath("/archive/imports/")

	page.Go("/account").Eval(`document.querySelectorAll('main details').forEach((part) => part.open = true)`, nil)
	page.Fill("#token-name", "Test")
	line.clickTwice(t, page, "/account/tokens")
	const secret = `main input[value^="dmr_"]`
	token := page.Attribute(secret, "value")
	page.Do(chromedp.Reload())
	if again := page.Attribute(secret, "value"); again != token {
		t.Errorf("the token %s became %s", token, again)
	}

	me := (&apptest.Client{Site: site, Username: "tester"}).Login()
	for _, list := range []string{"/tournaments", "/imports", "/me/tokens"} {
		if made := me.Get(list).Len("items"); made != 1 {
			t.Errorf("%s has %d items", list, made)
		}
	}
}

func TestAFormThatStaysOnThePageActsAgainButNotForADoubleClick(t *testing.T) {
	g := webtest.SitDown(apptest.New(t, apptest.FakeTime), apptest.JSON{})
	page := webtest.Browser(g.White).Phone().Go(g.Path)
	const field = `.chat-form [name="text"]`
	page.Eval(`document.querySelectorAll('details:not(.menu, .confirm)').forEach((part) => part.open = true)`, nil)
	say := func(text string, count int) {
		page.Fill(field, text)
		pointAt(page, ".chat-form button")(count)
	}
	sent := func() { page.WaitUntil(`document.querySelector('` + field + `').value === ''`) }
	say("Test", 1)
	sent()
	say("The second click of two", 2)
	say("Test", 1)
	sent()
	chat := g.White.Get("/matches/" + g.Site.Game(g.ID).MatchID + "/chat").OK()
	if chat.Len("messages") != 2 || chat.String("messages.0.text") != "Test" || chat.String("messages.1.text") != "Test" {
		t.Errorf("the chat is %s", chat.Body)
	}
}

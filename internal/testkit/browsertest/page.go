package browsertest

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience bounds one step. It is long because test machines are often busy.
const patience = 90 * time.Second

// Page is one person's browser window, with cookies and storage of its own.
// Every method fails the test rather than return an error.
type Page struct {
	t     testing.TB
	ctx   context.Context
	site  string
	touch bool

	mu       sync.Mutex
	problems []string
}

// New opens a desktop window, in English and the light theme, on the site at a
// base address. The test fails if a script throws or logs an error, an asset is
// missing or the Content-Security-Policy is broken.
func New(t testing.TB, site string) *Page {
	t.Helper()
	return open(t, site, browser(t), chromedp.WithNewBrowserContext())
}

// NewTab opens another tab, as New does, that shares this one's cookies and storage.
func (p *Page) NewTab() *Page {
	p.t.Helper()
	return open(p.t, p.site, p.ctx)
}

//nolint:revive // The test comes first, as in every helper.
func open(t testing.TB, site string, parent context.Context, options ...chromedp.ContextOption) *Page {
	t.Helper()
	ctx, closeWindow := chromedp.NewContext(parent, options...)
	p := &Page{t: t, ctx: ctx, site: site}
	console := chromedp.Console(ctx)
	go func() {
		for message, err := range console {
			if err != nil {
				return
			}
			p.note(message)
		}
	}()
	t.Cleanup(func() {
		if t.Failed() {
			p.logState()
		}
		closeWindow()
		p.mu.Lock()
		defer p.mu.Unlock()
		for _, problem := range p.problems {
			t.Errorf("browser console: %s", problem)
		}
	})
	// No test listens to what these tell of every request and stylesheet.
	p.call("Network.disable", params{})
	p.call("CSS.disable", params{})
	p.call("Emulation.setFocusEmulationEnabled", params{"enabled": true})
	// A dialogue would stop the page until someone answered it.
	p.call("Page.addScriptToEvaluateOnNewDocument", params{"source": "window.confirm = () => true"})
	return p.Desktop().Language("en").Theme("light")
}

func (p *Page) note(message chromedp.ConsoleMessage) {
	// A refused form or a cut socket is a network error too, and tests provoke those.
	provoked := message.Source == "network" && !strings.Contains(message.URL, "/static/") ||
		strings.HasPrefix(message.Text, "WebSocket connection to")
	if provoked || message.Type != chromedp.ConsoleError && !message.IsException() {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.problems = append(p.problems, message.Text+" at "+message.URL)
}

func (p *Page) logState() {
	var state string
	if p.evaluate("location.href + '\\n' + document.body.innerText.slice(0, 1500)", &state) == nil {
		p.t.Logf("the page showed: %s", state)
	}
}

type params = map[string]any

func (p *Page) try(steps ...chromedp.Action[chromedp.Void]) error {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	return chromedp.Do(ctx, steps...)
}

// Do runs chromedp actions for which Page has no method.
func (p *Page) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := p.try(steps...); err != nil {
		p.t.Fatal(err)
	}
}

func command(method string, arguments params, result any) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		return target.Call(ctx, method, arguments, result)
	})
}

func (p *Page) call(method string, arguments params) {
	p.t.Helper()
	p.Do(command(method, arguments, nil))
}

// Desktop makes the window 1280 by 800 with a mouse.
func (p *Page) Desktop() *Page { return p.resize(1280, 800, false) }

// Phone makes the window 360 by 640 with a touch screen, which Click then uses.
func (p *Page) Phone() *Page { return p.resize(360, 640, true) }

func (p *Page) resize(width, height int, phone bool) *Page {
	p.touch = phone
	p.call("Emulation.setDeviceMetricsOverride",
		params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": phone})
	p.call("Emulation.setTouchEmulationEnabled", params{"enabled": phone})
	return p
}

// Language sets the language that the browser asks for.
func (p *Page) Language(tag string) *Page {
	p.call("Emulation.setUserAgentOverride", params{"userAgent": "browsertest", "acceptLanguage": tag})
	return p
}

// Theme sets the device's preference: "light" or "dark".
func (p *Page) Theme(name string) *Page {
	p.call("Emulation.setEmulatedMedia", params{"features": []params{{"name": "prefers-color-scheme", "value": name}}})
	return p
}

// Zone sets the device's time zone, such as "Europe/Rome".
func (p *Page) Zone(name string) *Page {
	p.call("Emulation.setTimezoneOverride", params{"timezoneId": name})
	return p
}

// WithoutScripts turns the pages' scripts off.
func (p *Page) WithoutScripts() *Page {
	p.call("Emulation.setScriptExecutionDisabled", params{"value": true})
	return p
}

// SetCookie gives the browser a cookie for the site.
func (p *Page) SetCookie(name, value string) *Page {
	p.call("Network.setCookie", params{"url": p.site, "name": name, "value": value, "httpOnly": true})
	return p
}

// Go opens a path of the site and waits for it to load.
func (p *Page) Go(path string) *Page {
	p.t.Helper()
	p.Do(chromedp.Navigate(p.site + path))
	return p
}

// Through makes Go use another address of the site, such as a proxy's.
func (p *Page) Through(site string) *Page {
	p.site = site
	return p
}

package notifypages_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/internal/testkit/mailtest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

const (
	settings  = "/account/notifications"
	pushDelay = 6 * time.Second
)

func TestChoicesMadeInTwoTabsDoNotUndoEachOther(t *testing.T) {
	t.Parallel()
	anna := apptest.New(t).Register("anna")
	visitor := webtest.As(anna)
	one, other := visitor.Get(settings).Says("It is your turn").Lacks("E-mail"), visitor.Get(settings)
	one.Submit(settings, "push", "round").Says("Your choices are saved")
	refused := other.Submit(settings, "push", "turn").Want(http.StatusConflict, "changed elsewhere")
	if _, values := refused.Form(settings); fmt.Sprint(values["push"]) != "[round]" {
		t.Errorf("the form shows %v", values)
	}
	refused.Submit(settings, "push", "league").Says("Your choices are saved")
	if got := fmt.Sprint(anna.Login().Get("/me/notifications").Value("push")); got != "[league]" {
		t.Errorf("stored %s", got)
	}
}

// fakePushService keeps the browser from calling its maker's: subscribing gives the device's address and keys.
func fakePushService(t *testing.T, p *browsertest.Page, device *apptest.Device) {
	script := fmt.Sprintf(`{
		const made = { toJSON: () => (%s), unsubscribe: async () => sessionStorage.clear() };
		Object.defineProperty(Notification, 'permission', { value: 'default' });
		Notification.requestPermission = async () => 'granted';
		PushManager.prototype.getSubscription = async () => (sessionStorage.siteKey ? made : null);
		PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
			sessionStorage.siteKey = btoa(String.fromCharCode(...applicationServerKey)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
			return made;
		};
	}`, encoded(t, device.Subscription()))
	p.Do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		return target.Call(ctx, "Page.addScriptToEvaluateOnNewDocument", map[string]any{"source": script}, nil)
	}))
}

func encoded(t *testing.T, value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestAPhoneTurnsOnPushesAndIsToldOnlyOfPagesOutOfView(t *testing.T) {
	t.Parallel()
	post := mailtest.Start(t, "smtp+plain")
	withMail := func(_ *apptest.Site, c *app.Config) { c.Mail, c.PublicURL = post.Config, "http://dama.example.org" }
	site, device := apptest.New(t, apptest.FakeTime, apptest.CallsLoopback, withMail), apptest.NewDevice(t)
	anna, bruno := site.Register("anna"), site.Register("bruno")
	p := webtest.Browser(anna).Phone().Language("it")
	fakePushService(t, p, device)
	p.Go("/account").Follow("#notifications a")
	p.Wait("#push button")
	p.Screenshot("notifications-off")
	p.Follow("#push button")
	p.WaitText("#devices .badge", "Questo")
	p.WaitUntil(fmt.Sprintf("sessionStorage.siteKey === %q", anna.Login().Get("/me/notifications").String("push_key")))
	p.Click("[name=push][value=turn]")
	p.Follow("#kinds button")
	p.Screenshot("notifications-on")
	if p.Count("#push button") != 0 || anna.Login().Get("/me/notifications").Len("push") != 4 {
		t.Error("the page still offers to turn pushes on, or the choice was lost")
	}
	p.Audit()

	db := dbtest.Open(t, site.Config.Storage.Location)
	challengeWhileLookingAt := func(pages int) []apptest.Push {
		site.Eventually("the server knows what is in view", func() bool {
			var count int
			return db.QueryRow("SELECT count(*) FROM looks").Scan(&count) == nil && count == pages
		})
		bruno.Post("/challenges", apptest.JSON{"opponent": "anna"}).Want(201)
		site.Settle()
		site.Advance(pushDelay)
		return device.Pushes()
	}
	p.Go("/challenges")
	if pushes := challengeWhileLookingAt(1); len(pushes) != 0 {
		t.Errorf("pushed %+v", pushes)
	}
	p.Eval("Object.defineProperty(document, 'hidden', { value: true }); document.dispatchEvent(new Event('visibilitychange'))", nil)
	pushes := challengeWhileLookingAt(0)
	if len(pushes) != 1 || pushes[0].Body != "bruno ti ha lanciato una sfida." {
		t.Fatalf("pushed %+v", pushes)
	}
	wantShownAndOpened(t, p, webtest.Stranger(site).Get("/service-worker.js").HTML, pushes[0])
}

// wantShownAndOpened runs the worker's script in the page, since a headless browser shows no notifications.
func wantShownAndOpened(t *testing.T, p *browsertest.Page, worker string, push apptest.Push) {
	p.Eval(fmt.Sprintf(`{
		const on = {};
		((self) => { %s })({
			addEventListener: (type, listener) => { on[type] = listener; },
			registration: { showNotification: (title, options) => { window.shown = { title, ...options, close() {} }; } },
			clients: { matchAll: async () => [{ url: location.href }], openWindow: (path) => { window.opened = path; } },
		});
		on.push({ data: { json: () => (%s) }, waitUntil() {} });
		on.notificationclick({ notification: shown, waitUntil() {} });
	}`, worker, encoded(t, push)), nil)
	p.WaitUntil(fmt.Sprintf("shown.title === %q && shown.body === %q && window.opened === %q", push.Title, push.Body, push.URL))
}

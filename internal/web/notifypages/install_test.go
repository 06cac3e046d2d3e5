package notifypages_test

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/internal/web/ui"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

type manifest struct {
	Name, Display string
	Icons         []struct{ Src, Sizes, Purpose string }
}

func manifestOf(t *testing.T, site *apptest.Site) (read manifest) {
	t.Helper()
	page := webtest.Stranger(site).Get("/manifest.webmanifest").Says()
	if err := json.Unmarshal([]byte(page.HTML), &read); err != nil || page.Header.Get("Content-Type") != "application/manifest+json" {
		t.Fatalf("%v, with %v", err, page.Header)
	}
	return read
}

func TestTheManifestHasTheSitesNameAndLogoInTheSizesThatItStates(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	wantIcons := func(name string, middle color.RGBA) {
		read := manifestOf(t, site)
		if read.Name != name || read.Display != "standalone" || len(read.Icons) != 4 {
			t.Errorf("the manifest is %+v", read)
		}
		for _, icon := range read.Icons {
			drawn, err := png.Decode(strings.NewReader(webtest.Stranger(site).Get(icon.Src).Says().HTML))
			if err != nil {
				t.Fatal(err)
			}
			size := drawn.Bounds().Size()
			if got := drawn.At(size.X/2, size.Y/2); fmt.Sprintf("%dx%d", size.X, size.Y) != icon.Sizes || got != middle {
				t.Errorf("%+v is %v, with %v in the middle", icon, size, got)
			}
		}
	}
	wantIcons("Damiera", color.RGBA{0xfc, 0xf6, 0xe6, 0xff})

	var blackLogo strings.Builder
	if err := png.Encode(&blackLogo, image.NewGray(image.Rect(0, 0, 90, 30))); err != nil {
		t.Fatal(err)
	}
	admin := site.Admin("admin")
	admin.Do(http.MethodPatch, "/admin/site", apptest.JSON{"name": "Dama <Test>"}).OK()
	admin.Do(http.MethodPut, "/admin/site/logo", blackLogo.String()).OK()
	wantIcons("Dama <Test>", color.RGBA{A: 0xff})
}

// front stands before a site. It can be cut off, or pass for a later release, whose stylesheet hides the footer.
type front struct {
	site           *apptest.Site
	down, released atomic.Bool
}

func (f *front) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if f.down.Load() {
		panic(http.ErrAbortHandler)
	}
	r.Header.Del("Accept-Encoding")
	answer := httptest.NewRecorder()
	f.site.Echo.ServeHTTP(answer, r)
	body := answer.Body.String()
	if f.released.Load() {
		body = strings.ReplaceAll(body, ui.AssetPath(""), "/static/later/")
	}
	if r.URL.Path == "/static/later/site.css" {
		body += "footer { display: none !important; }"
	}
	maps.Copy(w.Header(), answer.Header())
	w.Header().Del("Content-Length")
	w.WriteHeader(answer.Code)
	_, _ = w.Write([]byte(body)) // The browser may have left.
}

func TestTheOfflinePageStandsInForAnyAndHidesNoRelease(t *testing.T) {
	t.Parallel()
	line := &front{site: apptest.New(t)}
	server := httptest.NewServer(line)
	t.Cleanup(server.Close)
	p := browsertest.New(t, server.URL).Phone().Language("it").Go("/login")
	waitForOnlyCache := func(styles string) {
		p.Eval("setInterval(async () => { window.kept = await caches.keys(); }, 50)", nil)
		p.WaitUntil(fmt.Sprintf("navigator.serviceWorker.controller && window.kept?.length === 1 && kept[0].includes(%q)", styles))
	}
	waitForOnlyCache(ui.AssetPath("site.css"))

	line.down.Store(true)
	p.Go("/login").WaitText("h1", "Nessuna connessione")
	p.WaitUntil("getComputedStyle(document.querySelector('main')).textAlign === 'center' && document.images[0].naturalWidth > 0")
	p.Screenshot("offline")
	p.Audit()

	line.down.Store(false)
	p.Follow("main a")
	p.Wait("[name=password]")
	p.Wait("footer")

	line.released.Store(true)
	if p.Go("/login").Count("footer") != 0 {
		t.Error("the first page after a release has the old styles")
	}
	waitForOnlyCache("/static/later/site.css")
	line.down.Store(true)
	p.Go("/tournaments").Wait("body.offline")
	p.WaitUntil("document.styleSheets[0].href.includes('/later/') && document.styleSheets[0].cssRules.length > 0")
}

package sharepages_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

func TestTheShareBoxsCodeUpdatesOnAnotherSite(t *testing.T) {
	site := apptest.New(t)
	table := webtest.SitDown(site, apptest.JSON{"clock": apptest.JSON{"days_per_move": 3}})
	organiser := site.Register("organiser")
	plan := webtest.InRoom(tournament.SingleElimination)
	plan.Name = `Coppa "di prova" <2>`
	event := webtest.NewEvent(organiser, plan).Guests(8).Start()

	page := webtest.Browser(organiser).Language("it").Phone().Go(event.Path)
	page.Click("#share summary")
	code := page.Attribute("#share-standings", "value") + page.Attribute("#share-pairings", "value") + page.Attribute("#share-bracket", "value")
	if short := page.Attribute("#share-address", "value"); !strings.HasPrefix(short, site.URL+"/t/") || page.Count("#share-qr svg") != 1 {
		t.Errorf("the box has the address %s, or no QR code", short)
	}
	page.Audit()
	page.Screenshot("share-event")
	page.Desktop().Go(table.Path).Click("#share summary")
	code += page.Attribute("#share-game", "value")
	page.Screenshot("share-game")

	// Another port is another origin but the same site, so the browser sends the organiser's cookie.
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><meta charset="utf-8"><title>Club</title>
			<body style="display: grid; grid-template-columns: 1fr 1fr">`, code)
	}))
	defer other.Close()
	page.Eval(`document.cookie = 'damiera_zone=; Path=/; Max-Age=0'`, nil)
	page.Through(other.URL).Go("/")
	standings, game := "/embed"+event.Path+"/standings", "/embed"+table.Path
	page.WaitFrameText(standings, "Classifica In corso")
	page.WaitFrameText(game, "Muove il Bianco")
	table.Play("22-18")
	page.WaitFrameText(game, "ultima mossa 22-18")
	event.PlayRounds(3)
	page.WaitFrameText(standings, "Classifica Concluso")
	page.WaitFrameText("/embed"+event.Path+"/bracket", "★ Guest 1")
	page.Screenshot("embeds")

	var read struct{ Name, Cookies string }
	page.Eval(fmt.Sprintf(`fetch(%q, {headers: {'Content-Type': 'application/json'}}).then(answer => answer.json())
		.then(({name}) => ({name, cookies: document.cookie}))`, site.URL+"/api/v1"+event.Path), &read)
	if read.Name != plan.Name || read.Cookies != "" {
		t.Errorf("the other site's script read %+v", read)
	}

	// The event goes from the frame, though the reader is its organiser: the frame's socket is a stranger's.
	plan.Visibility = "private"
	organiser.Do(http.MethodPut, event.Path, plan).OK()
	page.WaitFrameText(standings, "non esiste")
}

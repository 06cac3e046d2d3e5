package deskpages_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

// fullHall has 105 boards. At board N, Guest N meets Guest 105+N.
func fullHall(t *testing.T) *webtest.Event {
	return webtest.NewEvent(apptest.New(t, apptest.FakeTime).Register("organiser"), webtest.InRoom(tournament.Swiss)).Guests(210).Start()
}

func TestLongListsArePagedAndSearchedButPrintedWhole(t *testing.T) {
	event := fullHall(t)
	organiser, stranger := webtest.As(event.Organiser), webtest.Stranger(event.Organiser.Site)
	wantRows := func(page *webtest.Page, want int) *webtest.Page {
		t.Helper()
		if got := strings.Count(page.Says().HTML, `id="pairing-`) + strings.Count(page.HTML, `id="entrant-`); got != want {
			t.Fatalf("%s has %d rows, want %d", page.Path, got, want)
		}
		return page
	}
	next := func(page *webtest.Page) string {
		return strings.ReplaceAll(regexp.MustCompile(`rel="next" href="([^"]*)"`).FindStringSubmatch(page.HTML)[1], "&amp;", "&")
	}
	for path, reader := range map[string]*webtest.Visitor{"/rounds": stranger, "/desk": organiser, "/projector?show=pairings": stranger} {
		first := wantRows(reader.Get(event.Path+path), 100).Lacks("Guest 210")
		wantRows(reader.Get(next(first)), 5).Says("Guest 210")
	}
	wantRows(stranger.Get(event.Path+"/rounds?q=G%C3%99EST+208"), 1).Says("Guest 103")
	wantRows(stranger.Get(event.Path+"/rounds?q=nobody"), 0).Says("Nothing was found for “nobody”")
	wantRows(stranger.Get(event.Path+"/entrants"), 200)
	wantRows(stranger.Get(event.Path+"/entrants?q=guest+207"), 1)
	stranger.Get(event.Path+"/print/pairings?round=rounds-1").Says("Guest 106", "Guest 210")
	stranger.Get(event.Path + "/rounds?q=" + strings.Repeat("x", 101)).Want(http.StatusUnprocessableEntity)
	stranger.Get(event.Path + "/projector?page=0").Want(http.StatusUnprocessableEntity)

	found := wantRows(organiser.Get(event.Path+"/desk?q=104"), 1).Says("Guest 209")
	wantRows(found.Submit("/quick-result", "outcome", "first"), 1).Says("1–0")
	wantRows(organiser.Get(next(organiser.Get(event.Path+"/desk?missing=1"))), 4)

	organiser.Get(event.Path + "/desk/amend").Says("Search for the other boards").Lacks("Guest 210")
	organiser.Get(event.Path+"/desk/amend?boards=2&q=105&search=1").Says("Guest 107", "Guest 210").Lacks("Guest 108")
	organiser.Get(event.Path + "/desk/amend?boards=2&boards=105&q=105").Says("Guest 210").Form("boards=105")
}

func TestALongListInTheBrowser(t *testing.T) {
	event := fullHall(t)
	desk := webtest.Browser(event.Organiser).Go(event.Path + "/desk")
	desk.Keys("1", "0", "3")
	desk.WaitText("#by-number-board", "not on this page")
	desk.Keys("\r")
	desk.WaitText("#by-number-board", "Guest 208")
	desk.Keys("a")
	desk.WaitText(".event-score.finished", "1–0")
	desk.Audit()

	projector := browsertest.New(t, event.Organiser.Site.URL).Go(event.Path + "/projector?show=pairings")
	var scrolled int
	projector.Eval(`document.getElementById('panel-pairings').scrollTop = 1e6`, &scrolled)
	projector.WaitText("#panel-pairings", "Guest 210")
}

func TestNamesStayTextOnTheDesksButtons(t *testing.T) {
	organiser := apptest.New(t, apptest.FakeTime).Register("organiser")
	event := webtest.NewEvent(organiser, webtest.InRoom(tournament.Swiss)).Guests(1)
	organiser.Do(http.MethodPost, event.Path+"/entrants", apptest.JSON{"name": `Guest "><i>`}).Want(http.StatusCreated)
	page := webtest.As(organiser).Get(event.Start().Path + "/desk").Says(`Guest "><i> wins by forfeit`)
	if strings.Contains(page.HTML, "<i>") || !strings.Contains(page.HTML, `title="Guest &#34;&gt;&lt;i&gt; wins"`) {
		t.Errorf("the buttons are %s", regexp.MustCompile(`<button[^\n]*data-key[^\n]*`).FindAllString(page.HTML, -1))
	}
}

package eventpages_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

func TestALeagueOnAPhone(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	people := site.RegisterAll("organiser", "tester-a", "tester-b", "tester-c")
	event := webtest.NewEvent(people["organiser"], events.Plan{
		Format: tournament.Swiss, Rounds: 2, DaysPerRound: 2,
		Description: "Torneo di prova. Regolamento: https://example.org/regolamento-del-torneo-di-prova.pdf",
	})
	fixture := event.Enter(people["tester-a"], people["tester-b"], people["tester-c"]).Start().Open()[0].MatchID

	phone := webtest.Browser(people["tester-a"]).Phone().Language("it").Go("/matches/" + fixture)
	phone.WaitText("#fixture", "Proponi un orario")
	people["tester-b"].Post("/matches/"+fixture+"/proposal", apptest.JSON{"time": "2030-03-02T20:00:00Z"}).OK()
	phone.WaitText("#fixture", "Proposto da tester-b")
	phone.Screenshot("league-proposal-it")
	phone.Click(`form[action$="/accept-time"] .button`)
	phone.WaitText("#fixture", "Fissato per")

	phone.Go(event.Path + "/rounds")
	if text := phone.Text(".event-pairings"); phone.Count(".event-why") > 0 || strings.Contains(text, "Gruppo") {
		t.Errorf("the pairings explain themselves unasked: %s", text)
	}
	phone.Wait("#agenda-count") // It comes by the socket, and may move the page under a finger.
	phone.Screenshot("league-round-it")
	phone.Click("#swiss-method summary")
	phone.Wait(".event-why")

	phone.Go(event.Path).Wait(`#about a[href^="https://example.org/"]`)
	site.Advance(49 * time.Hour)
	phone.WaitText("#own-matches .badge", "in ritardo")
	phone.Click("#withdrawal summary")
	phone.WaitText("#withdrawal", "Perdi subito a tavolino l’incontro con tester-b")
	phone.Screenshot("league-overview-it")
	phone.Audit()
	phone.Language("en").Go(event.Path).Click(".toast button") // It comes after the page, and would cover the button.
	phone.Click("#withdrawal summary")
	phone.Screenshot("league-overview-en")
	phone.Follow("#withdrawal form .button")
	phone.WaitText("#entry", "You have withdrawn")
}

func TestEnteringAnArenaOfTwoOnAPhone(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	people := site.RegisterAll("organiser", "tester-a")
	start := time.Date(2030, time.March, 1, 21, 0, 0, 0, time.UTC)
	plan := events.Plan{Format: tournament.Arena, OverTheBoard: true, ByInvitation: true, StartsAt: &start}
	event := webtest.NewEvent(people["organiser"], plan).Guests(1)
	webtest.NewEvent(people["organiser"], events.Plan{Name: "Undated", Format: tournament.Arena})

	phone := webtest.Browser(people["organiser"]).Phone().Go("/tournaments")
	phone.Follow(".event-cards h3 a")
	phone.WaitText("h1", "Test Cup")
	phone.Follow(`form[action$="/enter"] .button`)
	phone.WaitText("#entry", "You are entered")
	event.Start().PlayRounds(1)
	phone.WaitText("#entry", "Looking for your next opponent")
	site.Advance(10 * time.Second)
	phone.WaitText("#seat", "Against Guest 1")
	phone.Screenshot("arena-en")
}

// cutOff lists the names and champions' boxes that are not wholly in view.
const cutOff = `[...document.querySelectorAll('.bracket-box bdi, .bracket-champion')].filter(e =>
	e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight + 1 ||
	e.getBoundingClientRect().right > e.closest('.bracket').getBoundingClientRect().right + 1).map(e => e.textContent)`

func TestBracketsOnAPhoneOnTheWallAndOnPaper(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	organiser := site.Register("organiser")
	draw := func(format tournament.Format, field int) *webtest.Event {
		event := webtest.NewEvent(organiser, events.Plan{Format: format, OverTheBoard: true})
		for i := range field {
			guest := entries.NewEntrant{Named: entries.Named{Name: fmt.Sprint("Ospite di Prova dal Nome Lunghissimo ", i+1), Rating: 2000 - i}}
			if _, err := site.Events.Entries.AddEntrant(t.Context(), organiser.Actor(), event.ID, guest); err != nil {
				t.Fatal(err)
			}
		}
		return event.Start()
	}
	single, double := draw(tournament.SingleElimination, 32), draw(tournament.DoubleElimination, 16)

	page := browsertest.New(t, site.URL).Phone().Language("it").Go(double.Path + "/bracket")
	if marks := page.Count(".bracket-box .disc"); marks != 8 {
		t.Errorf("%d of 8 matches show who moves first", marks)
	}
	starter := page.Text(".bracket-box > span:has(.disc) bdi")
	page.Screenshot("bracket-phone-it")
	if listed := page.Go(double.Path + "/rounds").Text(".event-pairing a:has(.disc)"); !strings.HasPrefix(listed, starter) {
		t.Errorf("%s moves first in the bracket, and %s in the round", starter, listed)
	}
	page.Screenshot("bracket-round-it")

	double.PlayRounds(12)
	var cut []string
	page.Desktop().Go(double.Path+"/projector").Eval(cutOff, &cut)
	if page.Screenshot("bracket-projector-it"); len(cut) > 0 {
		t.Errorf("the projector cuts %q", cut)
	}
	page.Language("en")
	if sheets := page.Go(single.Path + "/bracket").Printed("bracket-single"); len(sheets) != 1 || strings.Count(sheets[0], "Lunghissimo") != 32 {
		t.Errorf("a knockout of 32 is not whole on one sheet: %q", sheets)
	}
	// Each of the upper bracket's 16 matches has two names, and the champion's box one.
	if sheets := page.Go(double.Path + "/bracket").Printed("bracket-double"); strings.Count(sheets[0], "Lunghissimo") < 33 {
		t.Errorf("the upper bracket and its champion are not whole on the first sheet: %q", sheets)
	}
}

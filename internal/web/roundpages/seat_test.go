package roundpages_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/events/seats"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

func shortPath(e *webtest.Event) string { return e.Organiser.Get(e.Path).String("short_path") }

func TestAPlayerTypesTheirNameOnce(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		organiser := site.Register("organiser")
		plan := webtest.InRoom(tournament.Swiss)
		plan.ManualRounds = true
		event := webtest.NewEvent(organiser, plan)
		for i, name := range []string{"Niccolò D'Esempio", "Prova Uno", "Prova Due", "Provato Tre", "Ultimo Ospite"} {
			organiser.Post(event.Path+"/entrants", JSON{"name": name, "rating": 2000 - i}).Want(201)
		}
		as := func(name string) (*webtest.Visitor, *webtest.Page) {
			phone := webtest.Stranger(site)
			return phone, phone.Get(strings.ToLower(shortPath(event))).Submit("/seat", "name", name)
		}
		phone, page := as("  DESEMPIO niccolo")
		page.Says("Niccolò D'Esempio Not me The first round is not out yet")
		_, page = as("nessuno")
		page.Says("No entrant has this name")
		_, page = as("prova")
		if page.Says("Which one are you?"); strings.Count(page.HTML, `name="entrant"`) != 2 {
			t.Error("a whole word brought up other names than the two that have it")
		}
		chosen := organiser.Get(event.Path + "/seats?name=" + url.QueryEscape("du prov")).String("items.0.entry.participant.id")
		page.Submit("/seat", "entrant", chosen).Says("Prova Due Not me")

		phone.Get(event.Start().Path).Says("The first round is not out yet").Lacks("Against")
		organiser.Post(event.Path+"/release", nil).OK()
		board := event.Open()[0]
		colours := map[string]string{board.First.Name: "White", board.Second.Name: "Black"}
		phone.Get(event.Path + "/standings").Says("Board 1 · " + colours["Niccolò D'Esempio"] + " Against Prova Due")
		_, page = as("prova due")
		page.Says("Board 1 · " + colours["Prova Due"] + " Against Niccolò")
		_, page = as("ultimo")
		page.Says("You have a bye")

		event.Set(board, desk.ResultInput{Outcome: tournament.FirstWins})
		page = phone.Get(shortPath(event)).Says(board.First.Name+" wins", "The next round is not out yet")
		phone.Get(webtest.NewEvent(organiser, plan).Guests(2).Path).Lacks("Not me")
		page.Submit("/seat/forget").Says("Type your name").Lacks("Not me")
	})
}

func TestAnEntrantWhoIsLoggedInSeesTheOpening(t *testing.T) {
	site := apptest.New(t)
	people := site.RegisterAll("organiser", "entrant")
	id := people["organiser"].Post("/tournaments", JSON{
		"name": "Test", "format": "round_robin", "over_the_board": true, "shared_opening": true, "rules": JSON{"openings": []string{"A"}},
	}).Want(201).String("id")
	event := (&webtest.Event{ID: id, Path: events.PagePath(id), Organiser: people["organiser"]}).Guests(1).Enter(people["entrant"]).Start()
	moves := site.Stranger().Get(event.Path + "/entrants/entrant/seat").OK().String("opening_moves")
	if len(strings.Fields(moves)) != 3 {
		t.Errorf("the opening is %q", moves)
	}
	webtest.As(people["entrant"]).Get(shortPath(event)).Says("Board 1", "Against Guest 1", moves).Lacks("Not me").Lacks("Type your name")
}

func TestAPrivateEventHasNoShortAddressForOutsiders(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		people := site.RegisterAll("organiser", "outsider")
		plan := webtest.InRoom(tournament.Swiss)
		plan.Visibility = storage.Private
		path := shortPath(webtest.NewEvent(people["organiser"], plan))
		webtest.As(people["organiser"]).Get(strings.ToUpper(path)).Says("Test Cup")
		api := "/short-addresses/" + strings.TrimPrefix(path, "/t/")
		people["organiser"].Get(strings.NewReplacer("0", "O", "1", "l").Replace(api)).OK()
		for _, visitor := range []*webtest.Visitor{webtest.Stranger(site), webtest.As(people["outsider"])} {
			visitor.Get(path).Want(http.StatusNotFound).Lacks("Test Cup")
		}
		hidden, missing := people["outsider"].Get(api).Want(404), people["outsider"].Get("/short-addresses/unused").Want(404)
		if hidden.String("detail") != missing.String("detail") {
			t.Errorf("the hidden is %s, and the missing %s", hidden.Body, missing.Body)
		}
	})
}

func TestShortCodesCannotBeTriedWithoutEnd(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime, apptest.Limited)
	organiser, plan := site.Register("organiser"), webtest.InRoom(tournament.Swiss)
	public := shortPath(webtest.NewEvent(organiser, plan))
	plan.Visibility = storage.Unlisted
	unlisted := shortPath(webtest.NewEvent(organiser, plan))
	for range 1000 {
		if _, err := seats.Resolve(t.Context(), site.Core, auth.Actor{}, "127.0.0.1", "unused"); !fault.Is(err, "not_found") {
			t.Fatal(err)
		}
	}
	webtest.Stranger(site).Get(unlisted).Want(http.StatusTooManyRequests)
	webtest.Stranger(site).Get(public).Says("Test Cup")
}

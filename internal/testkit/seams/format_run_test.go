package seams

import (
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestAToyFormatRunsToItsPodiumThroughTheAPI(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		p := site.RegisterAll("organiser", "tester-a", "tester-b", "tester-c")
		plan := apptest.JSON{"name": "Test Gauntlet", "format": gauntlet, "options": apptest.JSON{"laps": 4}}
		p["organiser"].Post("/tournaments", plan).Refused(http.StatusUnprocessableEntity, "bad_setting")
		plan["options"] = apptest.JSON{"laps": 2}
		id := p["organiser"].Tournament(plan, p["tester-a"], p["tester-b"], p["tester-c"])

		played := 0
		site.Eventually("the gauntlet has finished", func() bool {
			site.Settle()
			for _, game := range site.OpenGames(id) {
				game = p.PlayFirst(game, 2)
				loser := p.Mover(game)
				if loser == p["tester-b"] {
					loser = p.Waiter(game)
				}
				loser.Post("/games/"+game.ID+"/resign", nil).OK()
				played++
			}
			return site.Stranger().Get("/tournaments/"+id).OK().String("status") == "finished"
		})
		event := site.Stranger().Get("/tournaments/" + id).OK()
		if played != 4 || event.Len("podium") != 3 || event.String("format") != string(gauntlet) {
			t.Errorf("%d games were played, and the podium is %v", played, event.Value("podium"))
		}
	})
}

func TestAToyFormatRunsToItsPodiumThroughThePages(t *testing.T) {
	const create = "/tournaments/new"
	site := apptest.New(t)
	organiser := site.Register("organiser")
	desk := webtest.As(organiser)
	form := desk.Get(create).Says("Toy gauntlet", "Laps", "Begin with", "Holder moves second").Submit(create,
		"name", "Test Gauntlet", "format", string(gauntlet), "venue", "room", "options.laps", "4", "options.begin_with", "strongest",
		"options.holder_moves_second", "on", "tie_break_toy_gauntlet_1", "wins", "points_win", "3",
	).Want(http.StatusUnprocessableEntity, "Laps This setting cannot be used")
	form = form.Submit(create, "options.laps", "2", "entrants", "3", "estimate", "on").Says("4 rounds, 4 matches")
	path := form.Submit(create).Path
	desk.Get(path+"/edit").Submit("/edit").Says("Toy gauntlet Laps: 2 Begin with: Strongest Holder moves second", "Tie-breaks Wins")

	event := (&webtest.Event{ID: strings.TrimPrefix(path, "/tournaments/"), Path: path, Organiser: organiser}).Guests(3)
	desk.Get(path + "/desk").Submit("/start").Says()
	for _, round := range []struct{ rival, outcome string }{
		{"Guest 2", "first"}, {"Guest 3", "first"}, {"Guest 2", "second"}, {"Guest 3", "first"},
	} {
		if open := event.Open(); len(open) != 1 || open[0].First.Name != round.rival {
			t.Fatalf("%s should move first in %+v", round.rival, open)
		}
		readEveryPage(t, desk, path, "/desk/entrants", "/desk/settings", "/edit")
		desk.Get(path+"/desk").Submit("/quick-result", "outcome", round.outcome).Says()
		site.Settle()
	}
	readEveryPage(t, webtest.Stranger(site), path)
	page := webtest.Stranger(site).Get(path).Says("Finished")
	if _, podium, _ := strings.Cut(page.HTML, "place-1"); !strings.Contains(strings.Split(podium, "</li>")[0], "Guest 3") {
		t.Errorf("Guest 3 has not won: %s", page.Text)
	}
	desk.Get(path+"/crosstable").Says("Guest 3", "R1 R2 R3 R4")
	desk.Get("/tournaments?format=" + string(gauntlet)).Says("Test Gauntlet")
}

// readEveryPage also fails where a page shows the key of a text that the format lacks.
func readEveryPage(t *testing.T, reader *webtest.Visitor, event string, more ...string) {
	t.Helper()
	for _, page := range append(more, "", "/standings", "/crosstable", "/rounds", "/entrants", "/log", "/projector", "/bracket") {
		reader.Get(event + page).Says("Test Gauntlet").Lacks(string(gauntlet))
	}
}

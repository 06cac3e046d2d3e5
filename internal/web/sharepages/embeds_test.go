package sharepages_test

import (
	"cmp"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

func wantMarkup(t *testing.T, page *webtest.Page, present bool, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if strings.Contains(page.HTML, piece) != present {
			t.Errorf("%s should hold %s: %v", page.Path, piece, present)
		}
	}
}

func TestAnEmbedShowsAnyFormatAsToAStranger(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	inside, stranger := webtest.As(organiser), webtest.Stranger(site)
	for _, format := range []tournament.Format{tournament.Swiss, tournament.SingleElimination} {
		event := webtest.NewEvent(organiser, webtest.InRoom(format)).Guests(5).Enter(organiser)
		embed := "/embed" + event.Path
		stranger.Get(embed+"/standings?lang=it").Says("Classifica", "Il sorteggio non è ancora stato fatto")
		event.Start().PlayRounds(1)
		for _, kind := range []string{"standings", "pairings", "bracket"} {
			page := inside.Get(embed + "/" + kind + "?theme=dark")
			wantMarkup(t, page, true, `data-theme="dark"`, `<base target="_blank">`)
			wantMarkup(t, page, false, "<form", "/desk", ` mine"`, `"mine"`)
			if kind == "bracket" && format == tournament.Swiss {
				page.Says("bracket").Lacks("Guest 1")
			} else {
				page.Says("Test Cup", "Guest 1")
			}
		}
		stranger.Get(embed+"/standings?theme=pink").Want(http.StatusUnprocessableEntity, "light")
		stranger.Get(embed+"/standings?lang=fr").Want(http.StatusUnprocessableEntity, "it")
	}
}

func TestALongEmbedIsCutAndLinksToTheRest(t *testing.T) {
	site := apptest.New(t)
	event := webtest.NewEvent(site.Register("organiser"), webtest.InRoom(tournament.Swiss)).Guests(202).Start()
	page := webtest.Stranger(site).Get("/embed" + event.Path + "/standings").Says("See all")
	if rows := strings.Count(page.HTML, `<th scope="row">`); rows != 200 {
		t.Errorf("%d rows", rows)
	}
}

func TestAnEmbeddedGameTellsHowItStands(t *testing.T) {
	table := webtest.SitDown(apptest.New(t), apptest.JSON{"wins": 2})
	visitor := webtest.Stranger(table.Site)
	table.Play("22-18")
	visitor.Get("/embed"+table.Path+"?lang=it").Says("Muove il Nero", "ultima mossa 22-18", "tester-one", "tester-two")
	table.White.Post(table.Path+"/resign", nil).OK()
	visitor.Get("/embed"+table.Path+"?lang=it").Says("Ha vinto "+table.Black.Username, table.Black.Username+" 1")
}

func TestNothingOfAPrivateEventIsSharedEvenByItsOrganiser(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		p := site.RegisterAll("organiser", "rival")
		me := p["organiser"]
		site.WatchAs(me)
		inside := webtest.As(me)
		for visibility, status := range map[string]int{"unlisted": http.StatusOK, "private": http.StatusNotFound} {
			id := me.Tournament(apptest.JSON{"name": "Zebrafish", "format": "round_robin", "visibility": visibility}, me, p["rival"])
			event, game, shared := "/tournaments/"+id, site.OpenGames(id)[0], status == http.StatusOK
			for _, path := range []string{
				"/embed" + event + "/standings", "/embed" + event + "/pairings", "/embed" + event + "/bracket",
				"/embed/games/" + game.ID, "/games/" + game.ID + "/picture.png",
			} {
				if page := inside.Get(path).Want(status); !shared {
					wantMarkup(t, page, false, "Zebrafish", "rival")
				}
			}
			for _, path := range []string{event, "/games/" + game.ID} {
				wantMarkup(t, inside.Get(path).Says(), shared, `id="share"`, "/embed/", "og:title")
			}
			wantMarkup(t, inside.Get("/matches/"+game.MatchID).Says(), shared, "og:title")
			wantMarkup(t, inside.Get("/games/"+game.ID+"/record").Says(), shared, "og:title")

			guest := me.Post("/tournaments/"+me.Post("/tournaments", apptest.JSON{
				"name": "Room", "format": "round_robin", "over_the_board": true, "visibility": visibility,
			}).Want(201).String("id")+"/entrants", apptest.JSON{"name": "Guest " + visibility}).Want(201).String("player")
			wantMarkup(t, inside.Get("/players/"+guest).Says(), shared, "og:title")
		}
	})
}

func TestAFramesSocketIsAStrangersWhateverItsCredential(t *testing.T) {
	site := apptest.New(t)
	me := site.Register("organiser")
	id := me.Post("/tournaments", apptest.JSON{"name": "Test", "format": "round_robin", "visibility": "private"}).Want(201).String("id")
	for query, want := range map[string]string{"": "snapshot", "?as=stranger": "error"} {
		options := &websocket.DialOptions{HTTPHeader: http.Header{"Authorization": {"Bearer " + me.Token}}}
		conn, _, err := websocket.Dial(t.Context(), site.URL+"/api/v1/live"+query, options) //nolint:bodyclose // The library owns the body.
		if err != nil {
			t.Fatal(err)
		}
		var answer struct{ Type string }
		err = cmp.Or(
			wsjson.Write(t.Context(), conn, apptest.JSON{"type": "subscribe", "topic": "tournament:" + id}),
			wsjson.Read(t.Context(), conn, &answer), conn.CloseNow())
		if err != nil || answer.Type != want {
			t.Errorf("with %q: %s, error %v", query, answer.Type, err)
		}
	}
}

package fairplay_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/damiera/damiera/engine"
	brain "github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/fairplay"
	"github.com/damiera/damiera/internal/play/fairplay/method"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/fairplaydb"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

type JSON = apptest.JSON

func TestMain(m *testing.M) { browsertest.Main(m) }

var rapid = JSON{"clock": webtest.Clock(600, 2)}

// playLevel has both sides play the computer's moves, so that the game stays level, and then Black resign.
func playLevel(t *testing.T, p apptest.Players, game *play.Game, plies int, before func(ply int)) {
	t.Helper()
	board, player := engine.NewGame(engine.Italian.Start(), engine.DrawRules{}), new(brain.Player)
	for ply := range plies {
		thought, err := player.Evaluate(t.Context(), board, brain.Options{Nodes: 5000})
		if err == nil {
			err = board.Play(thought.Line[0])
		}
		if err != nil {
			t.Fatal(err)
		}
		if before != nil {
			before(ply)
		}
		game = p.Play(game, thought.Line[0].String())
	}
	p[game.Black].Post("/games/"+game.ID+"/resign", nil).OK()
}

func measureAll(t *testing.T, site *apptest.Site) {
	if err := site.FairPlay.MeasureWaiting(t.Context()); err != nil {
		t.Error(err)
	}
}

func report(c *apptest.Client, path string) fairplay.FairPlayReport {
	c.Site.T.Helper()
	return apptest.As[fairplay.FairPlayReport](c.Get(path + "/fair-play").OK())
}

func TestARatedGameIsMeasuredOnceAndReportedToThoseInCharge(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		p, admin := site.RegisterAll("first", "second", "organiser"), site.Admin("admin")
		id := p["organiser"].Tournament(JSON{"name": "Rated", "format": "round_robin", "rules": rapid}, p["first"], p["second"])
		event, game := "/tournaments/"+id, site.OpenGames(id)[0]
		// White always takes 3 s, and Black 1 s and 9 s in turn.
		playLevel(t, p, game, 30, func(ply int) { site.Leap([]time.Duration{3, 1, 3, 9}[ply%4] * time.Second) })
		unrated := p["first"].Challenge(p["second"], JSON{"rated": false})
		playLevel(t, p, unrated, 10, nil)
		playLevel(t, p, p["first"].Challenge(p["second"], rapid), method.BookPlies, nil)
		if r := report(admin, "/admin/players/first"); r.Waiting != 1 || len(r.Items) != 0 || r.Measuring {
			t.Errorf("before measuring: %+v", r)
		}

		var servers sync.WaitGroup
		for _, server := range []*apptest.Site{site, site.Twin()} {
			servers.Go(func() { measureAll(t, server) })
		}
		servers.Wait()
		for _, path := range []string{event, "/games/" + game.ID} {
			r := report(p["organiser"], path)
			if r.Waiting != 0 || len(r.Items) != 2 {
				t.Fatalf("%s: %+v", path, r)
			}
			for _, line := range r.Items {
				if line.Games != 1 || line.Rating != 1500 || line.From != 1400 || line.To != 1599 || line.Speed != "rapid" ||
					line.Finding != method.NoNorm || line.Choices < 5 || line.Variation == nil ||
					(line.Variation.Value == 0) != (line.Player.Username == game.White) {
					t.Errorf("%s: %+v, variation %+v", path, line, line.Variation)
				}
			}
			p["first"].Get(path + "/fair-play").Want(http.StatusForbidden)
		}
		p["organiser"].Get("/admin/players/first/fair-play").Want(http.StatusForbidden)
		p["organiser"].Get("/games/" + unrated.ID + "/fair-play").Want(http.StatusForbidden)
		admin.Get("/games/"+unrated.ID+"/fair-play").Refused(http.StatusConflict, "not_a_rated_result")
		webtest.As(p["organiser"]).Get(event+"/desk/fair-play").Says("These figures prove nothing", "first", "too few games at this rating")
		webtest.As(admin).Get("/games/"+game.ID+"/fair-play").Says("Mean loss", "Variation of times 0%")

		leaving := p["first"].Login()
		if got := leaving.Get("/me/export").OK().String("measures.0.game_id"); got != game.ID {
			t.Errorf("the download has the measure of %q", got)
		}
		leaving.Post("/me/delete", JSON{"password": apptest.Password}).Want(http.StatusNoContent)
		if r := report(admin, event); len(r.Items) != 1 || r.Items[0].Player.Username != "second" {
			t.Errorf("after a deletion: %+v", r)
		}
	}, apptest.FakeTime)
}

func TestAGameThatWaitedIsMeasuredByTheNextServerThatMeasures(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	p, admin := site.RegisterAll("person", "program"), site.Admin("admin")
	p["program"].Login().Do(http.MethodPut, "/me/bot", nil).Want(http.StatusNoContent)
	game := p["person"].Challenge(p["program"], JSON{"rated": true})
	playLevel(t, p, game, 14, nil)
	// A server takes the game, and stops.
	err := site.DB.Write(t.Context(), func(tx *storage.Tx) error {
		_, err := fairplaydb.Take(tx, game.ID, tx.Now.Wall.Add(time.Minute))
		return err
	})
	if found, again := site.FairPlay.MeasureNext(t.Context()); err != nil || again != nil || found {
		t.Fatal(found, err, again)
	}
	site.Leap(time.Minute)
	apptest.Start(t, "", func(_ *apptest.Site, config *app.Config) { *config = site.Config; config.FairPlay = true })
	site.Eventually("it is measured", func() bool { return report(admin, "/games/"+game.ID).Waiting == 0 })
	if r := report(admin, "/games/"+game.ID); len(r.Items) != 1 || r.Items[0].Player.Username != "person" || r.Items[0].Variation != nil {
		t.Errorf("an untimed game against a bot: %+v", r)
	}
}

// crowded has a suspect, who wins three games exactly and evenly, and 20 peers with losses from 2 to 21.
func crowded(t *testing.T, site *apptest.Site) (p apptest.Players, admin *apptest.Client) {
	p = site.RegisterAll("suspect", "victim")
	var rows []fairplaydb.Measure
	for range method.MinGames {
		game := p["suspect"].Challenge(p["victim"], rapid)
		p["victim"].Post("/games/"+game.ID+"/resign", nil).OK()
		add := func(name string, rating int, loss, variation float64) {
			if p[name] == nil {
				p[name] = site.Register(name)
			}
			rows = append(rows, fairplaydb.Measure{
				PlayerID: p[name].ID, GameID: game.ID, Variant: "italian", Speed: "rapid", Rating: rating, Band: method.BandOf(rating),
				Choices: 12, Loss: loss, Timed: 12, Variation: variation, FinishedAt: site.DB.Estimate().Wall,
			})
		}
		add("suspect", 1500, 0.4, 12)
		add("master", 1600, 0.1, 10)
		for i := range method.MinPeers {
			add(fmt.Sprint("peer-", i), 1400+10*i, float64(2+i), float64(60+i))
		}
	}
	if err := site.DB.Write(t.Context(), func(tx *storage.Tx) error { return tx.Insert(rows) }); err != nil {
		t.Fatal(err)
	}
	return p, site.Admin("admin")
}

func TestTheNormIsThatOfHonestOthersAtThatRatingAndAFlagDoesNothing(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		p, admin := crowded(t, site)
		public := string(site.Stranger().Get("/players/suspect").OK().Body)
		line := report(admin, "/admin/players/suspect").Items[0]
		if line.Finding != method.Flagged || line.Loss.Peers != 20 || *line.Loss.Norm != 11.5 || *line.Variation.Norm != 69.5 || len(line.Latest) != 3 {
			t.Errorf("the suspect: %+v", line)
		}
		if line := report(admin, "/admin/players/peer-5").Items[0]; line.Finding != method.Unflagged || line.Loss.AsLow != 6 {
			t.Errorf("a peer: %+v", line)
		}
		admin.Do(http.MethodPut, "/admin/players/suspect/cheating", JSON{"reason": "Confessed."}).Want(http.StatusNoContent)
		if line := report(admin, "/admin/players/peer-5").Items[0]; line.Finding != method.NoNorm || line.Loss.Peers != 19 {
			t.Errorf("a peer, once the cheat is out of the norm: %+v", line)
		}
		if now := string(site.Stranger().Get("/players/suspect").OK().Body); now != public {
			t.Errorf("the profile was %s, and is %s", public, now)
		}
		if page := strings.ToLower(webtest.Stranger(site).Get("/players/suspect").Says().Text); strings.Contains(page, "cheat") || strings.Contains(page, "fair") {
			t.Errorf("the public page says %s", page)
		}
		p["suspect"].Challenge(p["victim"], rapid)
	})
}

func TestAnAdministratorReadsMarksAndGivesBackOnAPhone(t *testing.T) {
	site := apptest.New(t)
	p, admin := crowded(t, site)
	page := webtest.Browser(admin).Phone().Language("it").Go("/admin/players/suspect")
	page.Follow(`a[href$="/fair-play"]`)
	page.WaitText(".fair-line", "Da esaminare")
	page.Click(".fair-line summary")
	page.Screenshot("fair-play")
	page.Fill(`#mark [name="reason"]`, "Ha confessato.")
	page.Follow("#mark button")
	page.WaitText("#marked", "victim")
	page.Screenshot("fair-play-marked")
	page.Audit()
	webtest.As(admin).Get("/admin/players/suspect/fair-play").Submit("/give-back").Says("No opponent is owed any points")
	page = webtest.Browser(p["victim"]).Phone().Language("it").Go("/players/victim")
	page.WaitText(".refund", "punti restituiti")
	page.WaitText("#repertoire", "0%")
	page.Screenshot("profile-refunded")
	page.Follow(`#rivals a[href$="against=suspect"]`)
	page.WaitText("#against", "3 sconfitte")
	page.Screenshot("repertoire")
	page.Audit()
}

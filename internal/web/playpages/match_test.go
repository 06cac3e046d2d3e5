package playpages_test

import (
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament/match"
)

func writeDirectly(site *apptest.Site, change func(*storage.Tx) error) {
	site.T.Helper()
	if err := site.DB.Write(site.T.Context(), change); err != nil {
		site.T.Fatal(err)
	}
}

func TestAScheduledMatchBeginsWhenBothAreReadyTogether(t *testing.T) {
	site, one, two := twoTesters(t)
	rules, err := play.ResolveRules(match.Options{})
	if err != nil {
		t.Fatal(err)
	}
	fixture := &storage.Match{FirstID: one.ID, SecondID: two.ID, Rules: rules, Terms: storage.Terms{Scheduled: true}}
	writeDirectly(site, func(tx *storage.Tx) error { return site.Play.Create(tx, fixture) })
	first, second, path := webtest.As(one), webtest.As(two), "/matches/"+fixture.ID

	first.Get("/challenges").Says("To be arranged with tester-two")
	first.Get(path).Says("Not begun").Submit("/ready", "ready", "on").Says("Waiting for tester-two: 15:00")
	second.Get(path).Says("tester-one is ready")
	site.Advance(time.Hour)
	second.Get(path).Lacks("is ready").Submit("/ready", "ready", "on").Says("Not begun")
	first.Get(path).Submit("/ready", "ready", "on").Says("To the board", "Game 1")
}

func TestAPausedGameSaysSoAndOffersNoMove(t *testing.T) {
	g := webtest.SitDown(apptest.New(t), nil)
	writeDirectly(g.Site, func(tx *storage.Tx) error {
		m, err := tx.LockMatch(g.MatchID)
		if err != nil {
			return err
		}
		return g.Site.Play.Pause(tx, m)
	})
	webtest.As(g.White).Get(g.Path).Says("has paused the game").Lacks("You can play")
}

func TestANoticeStaysUntilDismissedAndTimesAreInTheReadersZone(t *testing.T) {
	site, one, _ := twoTesters(t)
	notice := storage.Notice{Code: "tournament_soon", Args: map[string]string{"Name": "<i>Test</i>"}, Link: "/tournaments"}
	writeDirectly(site, func(tx *storage.Tx) error { return site.Notify(tx, notice, one.ID) })
	webtest.As(one).Get("/challenges").Says("<i>Test</i> starts soon").Submit("/dismiss").Says("You have no challenges")

	// Fake time is 18:00 UTC on 1 March.
	for zone, day := range map[string]string{"Europe/Rome": "1 Mar 2030", "Asia/Tokyo": "2 Mar 2030"} {
		reader := webtest.Stranger(site)
		reader.Header.Set("Cookie", "damiera_zone="+zone)
		if text := reader.Get("/players/tester-one").Text; !strings.Contains(text, day) {
			t.Errorf("%s: %s", zone, text)
		}
	}
}

func TestAMatchIsDescribedAsItIsStaged(t *testing.T) {
	site, one, two := twoTesters(t)
	rules, err := play.ResolveRules(match.Options{MaxGames: new(2), Rated: new(false)})
	if err != nil {
		t.Fatal(err)
	}
	pageOf := func(terms storage.Terms) *webtest.Page {
		m := &storage.Match{FirstID: one.ID, SecondID: two.ID, Rules: rules, Terms: terms}
		writeDirectly(site, func(tx *storage.Tx) error { return site.Play.Create(tx, m) })
		return webtest.As(one).Get("/matches/" + m.ID)
	}
	pageOf(storage.Terms{Terms: match.Terms{PlayAll: true}}).Says("2 games, all played", "Games won · 0 draws").Lacks("first to")
	pageOf(storage.Terms{OverTheBoard: true}).Says("over the board").Lacks("no clock").Lacks("unrated")
	pageOf(storage.Terms{Scheduled: true, Held: true}).Says("cannot begin yet").Lacks("Ready").Lacks("Resign")
}

func TestTheMatchPageStopsALevelMatchAndExplainsADesertedOne(t *testing.T) {
	site, one, two := twoTesters(t)
	first, second, rules := webtest.As(one), webtest.As(two), apptest.JSON{"wins": 2, "clock": apptest.JSON{"initial_seconds": 60}}
	game := apptest.Players{one.Username: one, two.Username: two}.PlayFirst(one.Challenge(two, rules), 2)
	path := "/matches/" + game.MatchID
	first.Get(path).Submit("/stop").Says("You have offered")
	second.Get(path).Says("tester-one offers to stop").Submit("/stop/answer", "accept", "on").Says("by agreement", "1 draw")

	game = one.Challenge(two, rules)
	path = "/matches/" + game.MatchID
	stale := first.Get(path)
	one.Post("/games/"+game.ID+"/resign", nil).OK()
	stale.Submit("/stop").Want(409)
	first.Get(path).Lacks("stop the match")
	site.Advance(2 * time.Minute)
	first.Get(path).Says("tester-two wins the match (no player came to the last game)")
}

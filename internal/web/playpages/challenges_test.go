package playpages_test

import (
	"net/http"
	"net/url"
	"reflect"
	"strings"
	"testing"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament/match"
)

// twoTesters starts a site on fake time with two players.
func twoTesters(t *testing.T) (site *apptest.Site, one, two *apptest.Client) {
	site = apptest.New(t, apptest.FakeTime)
	return site, site.Register("tester-one"), site.Register("tester-two")
}

func TestEveryTermOfTheFormReachesTheMatch(t *testing.T) {
	site, one, two := twoTesters(t)
	webtest.As(one).Get("/challenges/new?opponent=tester-two").Submit("/new",
		"variant", "english", "wins", "2", "max_games", "4", "initial_seconds", "180", "increment_seconds", "2",
		"repetitions", "5", "move_rule", "off", "rated", "", "openings_english", "crossboard", "openings_italian", "A",
	).Says("Your challenge to tester-two", "3+2 · first to 2, at most 4 games · unrated")

	board := webtest.As(two).Get("/challenges").Says("Challenge from tester-one").Submit("/accept").Says("English draughts", "Opening ")
	want := match.Rules{
		Variant: engine.English, Wins: 2, MaxGames: 4, Repetitions: 5, MoveRule: engine.MoveRuleOff, DeciderPairs: 1,
		Openings: []string{"crossboard"}, Clock: &match.Clock{InitialSeconds: 180, IncrementSeconds: 2},
	}
	if got := site.Game(strings.TrimPrefix(board.Path, "/games/")).Match.Rules; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestARefusedChallengeKeepsWhatWasTyped(t *testing.T) {
	_, one, _ := twoTesters(t)
	form := webtest.As(one).Get("/challenges/new")
	for field, typed := range map[string][]string{
		"wins":              {"wins", "51"},
		"max_games":         {"max_games", "many"},
		"increment_seconds": {"increment_seconds", "-1"},
		"days_per_move":     {"days_per_move", "0", "clock", "days"},
		"opponent":          {"opponent", "nobody", "to", "player"},
		"fen":               {"fen", "W:W1:B2"},
	} {
		page := form.Submit("/new", append(typed, "variant", "english")...).Want(http.StatusUnprocessableEntity)
		_, kept := page.Form("/new")
		if kept.Get(field) != typed[1] || kept.Get("variant") != "english" ||
			!strings.Contains(page.HTML, `<div id="`+field+`-notes"><p class="field-error"`) {
			t.Errorf("%s: the form holds %v and says %s", field, kept, page.Text)
		}
	}
	if agenda := one.Get("/me/agenda").OK(); agenda.Len("outgoing") != 0 {
		t.Errorf("a challenge was made: %s", agenda.Body)
	}
}

func TestAFriendWithoutAnAccountJoinsByLink(t *testing.T) {
	site := apptest.New(t, func(_ *apptest.Site, config *app.Config) { config.PublicURL = "http://club.invalid" })
	host := webtest.As(site.Register("tester-host"))
	invitation := host.Get("/challenges/new?to=link").Submit("/new")
	if !strings.Contains(invitation.HTML, `value="http://club.invalid`+invitation.Path+`"`) {
		t.Fatalf("no link in %s", invitation.HTML)
	}

	friend := webtest.Stranger(site)
	friend.Get("/play").Says("Nobody is waiting")
	friend.Get(invitation.Path).Says("tester-host challenges you", "Create an account")
	board := friend.Get("/register?next="+invitation.Path).
		Submit("/register", "username", "tester-friend", "password", apptest.Password).Submit("/accept").Says("Ready")
	if got := host.Get(invitation.Path).Path; got != board.Path {
		t.Errorf("the host is at %s and the friend at %s", got, board.Path)
	}
	webtest.Stranger(site).Get(invitation.Path).Says("already been accepted")
}

func TestDecliningAndCancelling(t *testing.T) {
	_, one, two := twoTesters(t)
	challenger := webtest.As(one)
	sent := challenger.Get("/challenges/new?opponent=tester-two").Submit("/new")
	webtest.As(two).Get("/").Submit("/decline").Says("You declined").Lacks("tester-one")
	challenger.Get(sent.Path).Says("The challenge was declined")

	open := challenger.Get("/challenges/new").Submit("/new")
	stale := webtest.As(two).Get("/play")
	open.Submit("/cancel").Says("cancelled", "Nobody is waiting")
	stale.Submit("/accept").Want(http.StatusConflict, "withdrawn")
}

func TestTheLobbyFiltersOpenChallenges(t *testing.T) {
	site, one, two := twoTesters(t)
	one.Post("/challenges", apptest.JSON{"rules": apptest.JSON{"variant": "english"}})
	two.Post("/challenges", apptest.JSON{"rules": apptest.JSON{"clock": apptest.JSON{"initial_seconds": 300}, "rated": false}})
	const english, blitz = "English draughts · no clock", "Italian draughts · 5+0"
	visitor := webtest.Stranger(site)
	visitor.Get("/play?variant=&speed=any&rated=&min_rating=").Says(english, blitz)
	visitor.Get("/play?variant=english").Says(english).Lacks(blitz)
	visitor.Get("/play?speed=blitz").Says(blitz).Lacks(english)
	visitor.Get("/play?rated=true").Says(english).Lacks(blitz)
	visitor.Get("/play?min_rating=1600").Says("No open challenge fits")
}

func TestQuickPairingBringsTwoPlayersToOneBoard(t *testing.T) {
	site, one, two := twoTesters(t)
	first := webtest.As(one)
	waiting := first.Get("/play").Submit("/quick", "clock", "180+2").Says("Looking for an opponent")
	board := webtest.As(two).Get("/play").Submit("/quick", "clock", "180+2").Says("3+2 · one game · rated")
	if got := first.Get(waiting.Path).Path; got != board.Path {
		t.Errorf("one is at %s and the other at %s", got, board.Path)
	}
	first.Get("/play").Submit("/quick", "clock", "soon").Want(http.StatusUnprocessableEntity, "Choose one of the clocks")
	webtest.Stranger(site).Get("/games").Says("tester-one", "tester-two")
}

func TestNoChoiceInTheFormIsDropped(t *testing.T) {
	site, one, two := twoTesters(t)
	form := webtest.As(one).Get("/challenges/new?opponent=tester-two&fen=W:W21,22:B1,2&colour=black")
	form.Submit("/new", "rated", "on").Want(http.StatusUnprocessableEntity, "set position cannot be rated")
	form.Submit("/new", "rated", "on", "fen", "").Want(http.StatusUnprocessableEntity, "the sides are drawn by lot")
	form.Submit("/new", "clock", "sand").Want(http.StatusUnprocessableEntity)
	form.Submit("/new").Says("unrated · from a set position · tester-one has Black")
	board := webtest.As(two).Get("/challenges").Says("tester-one has Black").Submit("/accept")
	if game := site.Game(strings.TrimPrefix(board.Path, "/games/")); game.Black != one.Username {
		t.Errorf("Black is %s", game.Black)
	}
}

func TestAStrangersChoicesAgainstTheComputerSurviveRegistration(t *testing.T) {
	site := apptest.New(t, func(_ *apptest.Site, c *app.Config) { c.Accounts.NoVisitors = true })
	visitor := webtest.Stranger(site)
	_, login := visitor.Get("/computer").
		Submit("/computer", "level", "6", "variant", "english", "colour", "white", "clock", "realtime", "initial_seconds", "300").
		Form("/login")
	board := visitor.Get("/register?next="+url.QueryEscape(login.Get("next"))).
		Submit("/register", "username", "tester", "password", apptest.Password).
		Submit("/computer").Says("Computer 6", "English", "5+5")
	if game := site.Game(strings.TrimPrefix(board.Path, "/games/")); game.White != "tester" {
		t.Errorf("White is %s", game.White)
	}
}

package api_test

import (
	"math/rand/v2"
	"net/http"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

type JSON = apptest.JSON

// pair registers the two players of most tests.
func pair(site *apptest.Site) (both apptest.Players, one, two *apptest.Client) {
	both = site.RegisterAll("test-one", "test-two")
	return both, both["test-one"], both["test-two"]
}

func TestAFirstToTwoIsPlayedToItsEnd(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, one, two := pair(site)
		game := one.Challenge(two, JSON{"wins": 2})
		random, wins, draws := rand.New(rand.NewPCG(1, 2)), map[string]int{}, 0
		for {
			game = both.PlayOut(game, random)
			switch *game.Result {
			case "white":
				wins[game.White]++
			case "black":
				wins[game.Black]++
			default:
				draws++
			}
			if game.Match.Status == "finished" {
				break
			}
			next := site.Game(*game.Match.CurrentGame)
			if next.White != game.Black || next.Status != "active" || next.Number != game.Number+1 {
				t.Fatalf("after %+v comes %+v", game.GameSummary, next.GameSummary)
			}
			game = next
		}
		match := site.Match(game.MatchID)
		if wins[*match.Winner] != 2 || match.Draws != draws || len(match.Wins) != 2 ||
			match.Wins[one.Username] != wins[one.Username] || match.Wins[two.Username] != wins[two.Username] {
			t.Errorf("match %+v after wins %v and %d draws", match, wins, draws)
		}
		if got := site.Stranger().Get("/matches/" + match.ID + "/games").OK().Len("items"); got != len(match.Games) {
			t.Errorf("%d games listed of %d", got, len(match.Games))
		}
	})
}

func TestColoursAreDrawn(t *testing.T) {
	_, one, two := pair(apptest.New(t))
	whites := map[string]bool{}
	for i := 0; i < 60 && len(whites) < 2; i++ {
		whites[one.Challenge(two, JSON{}).White] = true
	}
	if len(whites) != 2 {
		t.Errorf("only %v ever had White", whites)
	}
}

func TestWhoMayAnswerAChallenge(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		_, one, two := pair(site)
		other := site.Register("test-other")
		offer := func(body any) string { return "/challenges/" + one.Post("/challenges", body).Want(201).String("id") }

		direct := offer(JSON{"opponent": "TEST-two"})
		site.Stranger().Post(direct+"/accept", nil).Refused(401, "unauthenticated")
		other.Post(direct+"/accept", nil).Refused(403, "not_your_challenge")
		other.Post(direct+"/cancel", nil).Refused(403, "not_your_challenge")
		one.Post(direct+"/accept", nil).Refused(403, "own_challenge")
		if agenda := two.Get("/me/agenda").OK(); agenda.Len("incoming") != 1 || agenda.Len("outgoing") != 0 {
			t.Errorf("agenda %s", agenda.Body)
		}
		two.Post(direct+"/decline", nil).OK()
		two.Post(direct+"/accept", nil).Refused(409, "challenge_closed")

		withdrawn := offer(nil)
		one.Post(withdrawn+"/cancel", nil).OK()
		other.Post(withdrawn+"/accept", nil).Refused(409, "challenge_closed")

		open := offer(JSON{"opponent": nil, "rules": JSON{"clock": nil}})
		other.Post(open+"/accept", nil).OK()
		two.Post(open+"/accept", nil).Refused(409, "challenge_closed")

		one.Post("/challenges", JSON{"opponent": "nobody"}).Refused(422, "unknown_player")
		one.Post("/challenges", JSON{"opponent": one.Username}).Refused(422, "challenge_self")
	})
}

func TestTheLobbyListsFiltersAndExpires(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		_, one, two := pair(site)
		one.Post("/challenges", JSON{"rules": JSON{"variant": "english", "clock": JSON{"initial_seconds": 180}}}).Want(201)
		one.Post("/challenges", JSON{"rules": JSON{"rated": false}}).Want(201)
		invitation := one.Post("/challenges", JSON{"unlisted": true}).Want(201).String("id")
		for query, want := range map[string]int{
			"": 2, "variant=english": 1, "speed=blitz": 1, "speed=bullet": 0, "rated=false": 1, "min_rating=1600": 0,
		} {
			if got := two.Get("/challenges?" + query).OK().Len("items"); got != want {
				t.Errorf("%q lists %d, want %d", query, got, want)
			}
		}
		first := two.Get("/challenges?limit=1").OK()
		second := two.Get("/challenges?limit=1&cursor=" + first.String("next")).OK()
		if second.String("items.0.speed") != "blitz" || second.Value("next") != nil {
			t.Errorf("second page %s", second.Body)
		}
		site.Advance(2 * time.Hour)
		if got := two.Get("/challenges").OK(); got.Len("items") != 1 || got.String("items.0.speed") != "untimed" {
			t.Errorf("after two hours: %s", got.Body)
		}
		site.Register("test-friend").Post("/challenges/"+invitation+"/accept", nil).OK()
	}, apptest.FakeTime)
}

func TestQuickPairingWidensWithTheWait(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, one, two := pair(site)
		game := one.Challenge(two, JSON{})
		both[game.White].Post("/games/"+game.ID+"/resign", nil).OK() // Now they are 324 points apart.
		blitz := JSON{"rules": JSON{"clock": JSON{"initial_seconds": 180}}}
		wait := func(c *apptest.Client, body JSON) string {
			return "/challenges/" + c.Post("/quick-pairings", body).Want(http.StatusCreated).String("id")
		}
		replaced, first, second := wait(one, blitz), wait(one, blitz), wait(two, blitz)
		english := wait(site.Register("test-english"), JSON{"rules": JSON{"variant": "english"}})
		if one.Get(first).String("status") != "pending" || one.Get(replaced).String("status") != "cancelled" {
			t.Fatal("players far apart were paired at once, or an earlier wait stands")
		}
		site.Advance(10 * time.Second)
		matchID := one.Get(first).String("match_id")
		if matchID == "" || two.Get(second).String("match_id") != matchID || one.Get(english).String("status") != "pending" {
			t.Errorf("after the wait: %s and %s", one.Get(first).Body, two.Get(second).Body)
		}
	}, apptest.FakeTime)
}

func TestRematch(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		_, one, two := pair(site)
		path := "/matches/" + one.Challenge(two, JSON{"wins": 3, "variant": "english"}).MatchID
		one.Post(path+"/rematch", nil).Refused(409, "match_not_over")
		if match := one.Post(path+"/resign", nil).OK(); match.String("winner") != two.Username || match.Len("games") != 1 {
			t.Fatalf("after resigning: %s", match.Body)
		}
		offered := one.Post(path+"/rematch", nil).OK().String("id")
		if again := one.Post(path+"/rematch", nil).OK(); again.String("id") != offered || again.String("status") != "pending" {
			t.Errorf("asking twice: %s", again.Body)
		}
		next := site.Match(two.Post(path+"/rematch", nil).OK().String("match_id"))
		if next.Status != "active" || next.Rules.Wins != 3 || next.Rules.Variant.String() != "english" {
			t.Errorf("rematch %+v", next)
		}
	})
}

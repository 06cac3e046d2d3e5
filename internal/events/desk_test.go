package events_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestCorrectionShowsWhatItResets(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := startCup(site, knockout, 4)
		c.beat(1, 4)
		c.beat(2, 3)
		c.players.Play(c.Game(*c.meeting(1, 2).CurrentGame), "22-18", "11-15")
		c.beat(1, 2)
		final, ratings := c.meeting(1, 2), string(c.Stranger().Get("/players/"+handle(1)).OK().Body)
		expect(t, "status", c.status(), "finished")

		correction := JSON{"outcome": "second", "reason": "Wrong winner"}
		expect(t, "preview", c.onBoard(1, 4, "result/preview", correction).OK().String("items.0.match_id"), final.ID)
		c.onBoard(1, 4, "result", correction).Refused(http.StatusConflict, "confirm_reset")
		expect(t, "status after a refusal", c.status(), "finished")

		correction["confirm"] = true
		c.onBoard(1, 4, "result", correction).OK()
		expect(t, "status", c.status(), "active")
		expect(t, "active", c.boards("active"), "4-2")
		expect(t, "reset", c.boards("cancelled"), "1-2")
		expect(t, "moves of the reset match's game", len(c.Game(final.Games[0]).Moves), 2)
		expect(t, "profile", string(c.Stranger().Get("/players/"+handle(1)).Body), ratings)
		c.desk("/matches/"+final.ID+"/result", correction).Refused(http.StatusConflict, "match_reset")

		c.beat(4, 2)
		c.onBoard(4, 2, "result", JSON{"second_games": 1}).OK()
		expect(t, "champion", c.get("").String("champion.username"), handle(2))
		expect(t, "log", c.acts(), "started finished result_corrected reset finished result_corrected")
		line := c.get("/log")
		expect(t, "reason", line.String("items.3.text"), "Wrong winner")
		expect(t, "author", line.String("items.3.author.username"), "test-organiser")
	})
}

func TestCorrectionInATableChangesOnlyScores(t *testing.T) {
	c := startCup(apptest.New(t), roundRobin, 4)
	c.beat(1, 4)
	c.beat(2, 3)
	c.onBoard(1, 4, "result", JSON{"outcome": "both_lose"}).OK()
	c.onBoard(2, 3, "result", JSON{"outcome": "first", "second_games": 2}).Refused(http.StatusUnprocessableEntity, "bad_result")
	expect(t, "active", c.boards("active"), "4-3 1-2")
	expect(t, "points of 1", c.get("/entries/"+handle(1)).Int("points"), 0)
}

func TestActsOnABoard(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := startCup(site, JSON{"format": "single_elimination", "rules": JSON{"wins": 2}}, 4)
		c.onBoard(1, 4, "extend", JSON{"seconds": 3600}).OK()
		gameID := *c.meeting(2, 3).CurrentGame
		game := c.players.Play(c.Game(gameID), "22-18", "11-15")
		c.onBoard(2, 3, "add-time", JSON{"seconds": 120, "player": handle(1)}).Refused(http.StatusUnprocessableEntity, "not_in_match")
		c.onBoard(2, 3, "add-time", JSON{"seconds": 120, "player": game.White}).OK()
		site.Advance(11 * time.Minute)
		expect(t, "active", c.boards("active"), "1-4 2-3")

		c.onBoard(2, 3, "pause", nil).OK()
		c.players.Mover(game).Move(game, game.LegalMoves[0]).Refused(http.StatusConflict, "game_paused")
		site.Advance(10 * time.Minute)
		c.onBoard(2, 3, "resume", nil).OK()
		expect(t, "game", string(c.Game(gameID).Status), "active")

		c.onBoard(2, 3, "cap", JSON{"max_games": 1}).OK()
		c.onBoard(2, 3, "adjudicate", JSON{"outcome": "second", "reason": "Won ending"}).OK()
		c.onBoard(2, 3, "cap", JSON{"max_games": 4}).Refused(http.StatusConflict, "match_over")
		c.onBoard(1, 4, "result", JSON{"outcome": "draw"}).Refused(http.StatusUnprocessableEntity, "needs_winner")
		c.onBoard(1, 4, "result", JSON{"outcome": "second", "forfeit": true}).OK()
		expect(t, "active", c.boards("active"), "4-3")
		expect(t, "log", c.acts(), "started extended time_added match_paused match_resumed capped adjudicated forfeited")
	}, apptest.FakeTime)
}

func TestPauseStopsClocksAndPairing(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	c := startCup(site, knockout, 4)
	c.desk("/resume", nil).Refused(http.StatusConflict, "tournament_not_paused")
	c.desk("/pause", JSON{"reason": "Power cut"}).OK()
	site.Advance(time.Hour)
	expect(t, "paused", c.boards("paused"), "1-4 2-3")
	c.player(4).Post(c.path+"/leave", nil).OK()
	c.onBoard(2, 3, "result", JSON{"outcome": "first"}).OK()
	expect(t, "matches while paused", c.boards("finished")+"/"+c.boards("active"), "1-4 2-3/")
	c.desk("/resume", nil).OK()
	expect(t, "active", c.boards("active"), "1-2")

	c.desk("/cancel", nil).OK()
	expect(t, "cancelled", c.boards("cancelled"), "1-2")
	c.desk("/resume", nil).Refused(http.StatusConflict, "tournament_over")
	expect(t, "notices", c.notices(c.player(1)), "tournament_started tournament_cancelled")
}

func TestFinishingEarlyWaitsForTheMatchesUnderWay(t *testing.T) {
	c := startCup(apptest.New(t), roundRobin, 4)
	c.beat(1, 4)
	expect(t, "status", c.desk("/finish", nil).OK().String("status"), "active")
	c.beat(2, 3)
	expect(t, "status", c.status(), "finished")
	expect(t, "matches", c.boards("finished"), "1-4 2-3")
}

func TestRoundsReleasedByHand(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := startCup(site, JSON{"format": "single_elimination", "manual_rounds": true}, 5)
		expect(t, "active", c.boards("active"), "")
		c.player(1).Get(c.path+"/draft").Refused(http.StatusForbidden, "not_organiser")
		expect(t, "draft", c.organiser.Get(c.path+"/draft").OK().Len("items"), 1)
		c.desk("/release", nil).OK()
		expect(t, "round 1", c.boards("active"), "4-5")
		c.desk("/release", nil).OK()
		c.desk("/release", nil).Refused(http.StatusConflict, "nothing_to_release")
		c.beat(4, 5)
		expect(t, "round 2", c.boards("active"), "2-3 1-4")
		c.beat(2, 3)
		c.beat(1, 4)
		expect(t, "attention", c.get("").String("attention"), "release")
		expect(t, "notices", c.notices(c.organiser), "tournament_release")

		c.organiser.Do(http.MethodPut, c.path, JSON{"name": "Test cup", "format": "single_elimination"}).OK()
		expect(t, "the final, once rounds run by themselves", c.boards("active"), "1-2")
		expect(t, "notices once nothing waits", c.notices(c.organiser), "")
	})
}

func TestOrganisers(t *testing.T) {
	c := newCup(apptest.New(t), knockout, 3)
	helper := c.player(1)
	c.Stranger().Post(c.path+"/start", nil).Want(http.StatusUnauthorized)
	helper.Post(c.path+"/start", nil).Refused(http.StatusForbidden, "not_organiser")
	helper.Post("/tournaments/nowhere/start", nil).Refused(http.StatusNotFound, "not_found")

	c.organiser.Do(http.MethodPut, c.path+"/organisers/"+helper.Username, nil).OK()
	helper.Do(http.MethodPut, c.path+"/organisers/"+handle(2), nil).Refused(http.StatusForbidden, "not_owner")
	helper.Post(c.path+"/announcements", JSON{"text": "Two lines\r\nof news"}).Want(http.StatusCreated)
	helper.Post(c.path+"/start", nil).OK()
	helper.Post(c.path+"/start", nil).Refused(http.StatusConflict, "tournament_started")
	expect(t, "announcement", c.get("/announcements").String("items.0.text"), "Two lines\nof news")
	expect(t, "events organised", c.Stranger().Get("/tournaments?organiser="+helper.Username).OK().Len("items"), 1)

	// A match of one event cannot be reached through another.
	other := helper.Post(c.path+"/copy", nil).Want(http.StatusCreated)
	expect(t, "the copy", other.String("format")+" "+other.String("status"), "single_elimination pending")
	helper.Post("/tournaments/"+other.String("id")+"/matches/"+c.meeting(2, 3).ID+"/pause", nil).Want(http.StatusNotFound)

	c.organiser.Do(http.MethodDelete, c.path+"/organisers/test-organiser", nil).Refused(http.StatusConflict, "owner_stays")
	c.organiser.Do(http.MethodDelete, c.path+"/organisers/"+helper.Username, nil).OK()
	helper.Post(c.path+"/pause", nil).Refused(http.StatusForbidden, "not_organiser")
}

func TestThePlanIsFixedByTheDraw(t *testing.T) {
	c := startCup(apptest.New(t), roundRobin, 3)
	put := func(plan JSON) *apptest.Response { return c.organiser.Do(http.MethodPut, c.path, plan) }
	put(JSON{"name": "Renamed", "format": "round_robin", "cycles": 2}).Refused(http.StatusConflict, "plan_fixed")
	put(JSON{"name": "Renamed", "format": "round_robin", "max_entrants": 2}).Refused(http.StatusUnprocessableEntity, "below_entrants")
	expect(t, "name", put(JSON{"name": "Renamed", "format": "round_robin", "cycles": 1}).OK().String("name"), "Renamed")
}

func TestBadPlansNameTheirField(t *testing.T) {
	organiser := apptest.New(t).Register("test-organiser")
	for _, bad := range []struct {
		field string
		plan  JSON
	}{
		{"name", JSON{"name": " "}},
		{"name", JSON{"name": "a\x1bb"}},
		{"description", JSON{"description": strings.Repeat("x", 5001)}},
		{"format", JSON{"format": "ladder"}},
		{"rounds", JSON{"format": "swiss"}},
		{"rules.wins", JSON{"rules": JSON{"wins": 51}}},
		{"max_entrants", JSON{"format": "single_elimination", "max_entrants": 513}},
		{"max_rating", JSON{"min_rating": 1500, "max_rating": 1400}},
		{"starts_at", JSON{"starts_at": "2001-01-01T00:00:00Z"}},
		{"starts_at", JSON{"starts_at": "0001-01-01T00:00:00Z"}},
		{"starts_at", JSON{"starts_at": "9999-12-31T23:59:59-23:00"}},
		{"points", JSON{"points": JSON{"win": 0, "draw": 0, "loss": 0}}},
		{"tie_breaks", JSON{"tie_breaks": []string{"buchholz"}}},
		{"count_games", JSON{"count_games": true, "rules": JSON{"max_games": 0}}},
		{"shared_opening", JSON{"shared_opening": true}},
		{"manual_rounds", JSON{"format": "arena", "manual_rounds": true}},
		{"longer_matches", JSON{"longer_matches": []JSON{{"last_rounds": 1, "wins": 0}}}},
	} {
		plan := JSON{"name": "Test cup", "format": "round_robin"}
		for key, value := range bad.plan {
			plan[key] = value
		}
		expect(t, "field at fault", organiser.Post("/tournaments", plan).Want(http.StatusUnprocessableEntity).String("field"), bad.field)
	}
	expect(t, "tournaments", organiser.Get("/tournaments").OK().Len("items"), 0)
}

func TestEstimate(t *testing.T) {
	plan := JSON{"name": "Test cup", "format": "single_elimination", "longer_matches": []JSON{{"last_rounds": 1, "wins": 2}}}
	estimate := apptest.New(t).Stranger().Post("/tournament-estimates", JSON{"plan": plan, "entrants": 8}).OK()
	expect(t, "matches", estimate.Int("matches"), 7)
	expect(t, "minutes of 2 + 2 + 4 games of 25", estimate.Int("minutes"), 200)
}

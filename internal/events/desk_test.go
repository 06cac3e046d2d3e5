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
		apptest.Expect(t, "status", c.Status(), "finished")

		correction := JSON{"outcome": "second", "reason": "Wrong winner"}
		apptest.Expect(t, "preview", c.onBoard(1, 4, "result/preview", correction).OK().String("items.0.match_id"), final.ID)
		c.onBoard(1, 4, "result", correction).Refused(http.StatusConflict, "confirm_reset")
		apptest.Expect(t, "status after a refusal", c.Status(), "finished")

		correction["confirm"] = true
		c.onBoard(1, 4, "result", correction).OK()
		apptest.Expect(t, "status", c.Status(), "active")
		apptest.Expect(t, "active", c.boards("active"), "4-2")
		apptest.Expect(t, "reset", c.boards("cancelled"), "1-2")
		apptest.Expect(t, "moves of the reset match's game", len(c.Game(final.Games[0]).Moves), 2)
		apptest.Expect(t, "profile", string(c.Stranger().Get("/players/"+handle(1)).Body), ratings)
		c.Desk("/matches/"+final.ID+"/result", correction).Refused(http.StatusConflict, "match_reset")

		c.beat(4, 2)
		c.onBoard(4, 2, "result", JSON{"second_games": 1}).OK()
		apptest.Expect(t, "champion", c.Read("").String("champion.username"), handle(2))
		apptest.Expect(t, "log", c.acts(), "started finished result_corrected reset finished result_corrected")
		line := c.Read("/log")
		apptest.Expect(t, "reason", line.String("items.3.text"), "Wrong winner")
		apptest.Expect(t, "author", line.String("items.3.author.username"), "test-organiser")
	})
}

func TestCorrectionInATableChangesOnlyScores(t *testing.T) {
	c := startCup(apptest.New(t), roundRobin, 4)
	c.beat(1, 4)
	c.beat(2, 3)
	c.onBoard(1, 4, "result", JSON{"outcome": "both_lose"}).OK()
	c.onBoard(2, 3, "result", JSON{"outcome": "first", "second_games": 2}).Refused(http.StatusUnprocessableEntity, "bad_result")
	apptest.Expect(t, "active", c.boards("active"), "4-3 1-2")
	apptest.Expect(t, "points of 1", c.Read("/entries/"+handle(1)).Int("points"), 0)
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
		apptest.Expect(t, "active", c.boards("active"), "1-4 2-3")

		c.onBoard(2, 3, "pause", nil).OK()
		c.players.Mover(game).Move(game, game.LegalMoves[0]).Refused(http.StatusConflict, "game_paused")
		site.Advance(10 * time.Minute)
		c.onBoard(2, 3, "resume", nil).OK()
		apptest.Expect(t, "game", string(c.Game(gameID).Status), "active")

		c.onBoard(2, 3, "cap", JSON{"max_games": 1}).OK()
		c.onBoard(2, 3, "adjudicate", JSON{"outcome": "second", "reason": "Won ending"}).OK()
		c.onBoard(2, 3, "cap", JSON{"max_games": 4}).Refused(http.StatusConflict, "match_over")
		c.onBoard(1, 4, "result", JSON{"outcome": "draw"}).Refused(http.StatusUnprocessableEntity, "needs_winner")
		c.onBoard(1, 4, "result", JSON{"outcome": "second", "forfeit": true}).OK()
		apptest.Expect(t, "active", c.boards("active"), "4-3")
		apptest.Expect(t, "log", c.acts(), "started extended time_added match_paused match_resumed capped adjudicated forfeited")
	}, apptest.FakeTime)
}

func TestPauseStopsClocksAndPairing(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	c := startCup(site, knockout, 4)
	c.Desk("/resume", nil).Refused(http.StatusConflict, "tournament_not_paused")
	c.Desk("/pause", JSON{"reason": "Power cut"}).OK()
	site.Advance(time.Hour)
	apptest.Expect(t, "paused", c.boards("paused"), "1-4 2-3")
	c.player(4).Post(c.Path+"/leave", nil).OK()
	c.onBoard(2, 3, "result", JSON{"outcome": "first"}).OK()
	apptest.Expect(t, "matches while paused", c.boards("finished")+"/"+c.boards("active"), "1-4 2-3/")
	c.Desk("/resume", nil).OK()
	apptest.Expect(t, "active", c.boards("active"), "1-2")

	c.Desk("/cancel", nil).OK()
	apptest.Expect(t, "cancelled", c.boards("cancelled"), "1-2")
	c.Desk("/resume", nil).Refused(http.StatusConflict, "tournament_over")
	apptest.Expect(t, "notices", c.notices(c.player(1)), "tournament_started tournament_cancelled")
}

func TestFinishingEarlyWaitsForTheMatchesUnderWay(t *testing.T) {
	c := startCup(apptest.New(t), roundRobin, 4)
	c.beat(1, 4)
	apptest.Expect(t, "status", c.Desk("/finish", nil).OK().String("status"), "active")
	c.beat(2, 3)
	apptest.Expect(t, "status", c.Status(), "finished")
	apptest.Expect(t, "matches", c.boards("finished"), "1-4 2-3")
}

func TestRoundsReleasedByHand(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := startCup(site, JSON{"format": "single_elimination", "manual_rounds": true}, 5)
		apptest.Expect(t, "active", c.boards("active"), "")
		c.player(1).Get(c.Path+"/draft").Refused(http.StatusForbidden, "not_organiser")
		apptest.Expect(t, "draft", c.Organiser.Get(c.Path+"/draft").OK().Len("items"), 1)
		c.Desk("/release", nil).OK()
		apptest.Expect(t, "round 1", c.boards("active"), "4-5")
		c.Desk("/release", nil).OK()
		c.Desk("/release", nil).Refused(http.StatusConflict, "nothing_to_release")
		c.beat(4, 5)
		apptest.Expect(t, "round 2", c.boards("active"), "2-3 1-4")
		c.beat(2, 3)
		c.beat(1, 4)
		apptest.Expect(t, "attention", c.Read("").String("attention"), "release")
		apptest.Expect(t, "notices", c.notices(c.Organiser), "tournament_release")

		c.Organiser.Do(http.MethodPut, c.Path, JSON{"name": "Test cup", "format": "single_elimination"}).OK()
		apptest.Expect(t, "the final, once rounds run by themselves", c.boards("active"), "1-2")
		apptest.Expect(t, "notices once nothing waits", c.notices(c.Organiser), "")
	})
}

func TestOrganisers(t *testing.T) {
	c := newCup(apptest.New(t), knockout, 3)
	helper := c.player(1)
	c.Stranger().Post(c.Path+"/start", nil).Want(http.StatusUnauthorized)
	helper.Post(c.Path+"/start", nil).Refused(http.StatusForbidden, "not_organiser")
	helper.Post("/tournaments/nowhere/start", nil).Refused(http.StatusNotFound, "not_found")

	c.Organiser.Do(http.MethodPut, c.Path+"/organisers/"+helper.Username, nil).OK()
	helper.Do(http.MethodPut, c.Path+"/organisers/"+handle(2), nil).Refused(http.StatusForbidden, "not_owner")
	helper.Post(c.Path+"/announcements", JSON{"text": "Two lines\r\nof news"}).Want(http.StatusCreated)
	helper.Post(c.Path+"/start", nil).OK()
	helper.Post(c.Path+"/start", nil).Refused(http.StatusConflict, "tournament_started")
	apptest.Expect(t, "announcement", c.Read("/announcements").String("items.0.text"), "Two lines\nof news")
	apptest.Expect(t, "events organised", c.Stranger().Get("/tournaments?organiser="+helper.Username).OK().Len("items"), 1)

	// A match of one event cannot be reached through another.
	other := helper.Post(c.Path+"/copy", nil).Want(http.StatusCreated)
	apptest.Expect(t, "the copy", other.String("format")+" "+other.String("status"), "single_elimination pending")
	helper.Post("/tournaments/"+other.String("id")+"/matches/"+c.meeting(2, 3).ID+"/pause", nil).Want(http.StatusNotFound)

	c.Organiser.Do(http.MethodDelete, c.Path+"/organisers/test-organiser", nil).Refused(http.StatusConflict, "owner_stays")
	c.Organiser.Do(http.MethodDelete, c.Path+"/organisers/"+helper.Username, nil).OK()
	helper.Post(c.Path+"/pause", nil).Refused(http.StatusForbidden, "not_organiser")
}

func TestThePlanIsFixedByTheDraw(t *testing.T) {
	c := startCup(apptest.New(t), roundRobin, 3)
	put := func(plan JSON) *apptest.Response { return c.Organiser.Do(http.MethodPut, c.Path, plan) }
	put(JSON{"name": "Renamed", "format": "round_robin", "cycles": 2}).Refused(http.StatusConflict, "plan_fixed")
	put(JSON{"name": "Renamed", "format": "round_robin", "max_entrants": 2}).Refused(http.StatusUnprocessableEntity, "below_entrants")
	apptest.Expect(t, "name", put(JSON{"name": "Renamed", "format": "round_robin", "cycles": 1}).OK().String("name"), "Renamed")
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
		apptest.Expect(t, "field at fault", organiser.Post("/tournaments", plan).Want(http.StatusUnprocessableEntity).String("field"), bad.field)
	}
	apptest.Expect(t, "tournaments", organiser.Get("/tournaments").OK().Len("items"), 0)
}

func TestEstimate(t *testing.T) {
	plan := JSON{"name": "Test cup", "format": "single_elimination", "longer_matches": []JSON{{"last_rounds": 1, "wins": 2}}}
	estimate := apptest.New(t).Stranger().Post("/tournament-estimates", JSON{"plan": plan, "entrants": 8}).OK()
	apptest.Expect(t, "matches", estimate.Int("matches"), 7)
	apptest.Expect(t, "minutes of 2 + 2 + 4 games of 25", estimate.Int("minutes"), 200)
}

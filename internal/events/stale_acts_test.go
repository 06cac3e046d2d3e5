package events_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest/migrated"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

func TestActsOnAGameNameIt(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := startCup(site, JSON{"format": "single_elimination", "rules": JSON{"wins": 2}}, 2)
		gameID := *c.meeting(1, 2).CurrentGame
		ruling := JSON{"outcome": "first", "game_id": gameID}
		c.onBoard(1, 2, "add-time", JSON{"seconds": 60, "game_id": gameID}).OK()
		c.onBoard(1, 2, "adjudicate", ruling).OK()
		c.onBoard(1, 2, "adjudicate", ruling).Refused(http.StatusConflict, "stale_game")
		refusal := c.onBoard(1, 2, "add-time", JSON{"seconds": 60, "game_id": gameID}).Refused(http.StatusConflict, "stale_game")
		apptest.Expect(t, "game in play", refusal.String("game_id"), *c.meeting(1, 2).CurrentGame)
		apptest.Expect(t, "games won", c.meeting(1, 2).Pairing.FirstGames, 1)
		apptest.Expect(t, "log", c.acts(), "started time_added adjudicated")
	})
}

func TestOfTwoResultsTypedAtOnceOneIsRefused(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := startCup(site, JSON{"format": "round_robin", "over_the_board": true}, 4)
		for range 6 {
			path := "/matches/" + c.matches("active")[0].ID + "/result"
			var answers [2]*apptest.Response
			var both sync.WaitGroup
			for i, outcome := range []string{"first", "second"} {
				both.Go(func() { answers[i] = c.Desk(path, JSON{"outcome": outcome, "seen": JSON{}}) })
			}
			both.Wait()
			if answers[0].Status != http.StatusOK {
				answers[0], answers[1] = answers[1], answers[0]
			}
			apptest.Expect(t, "the result shown to the loser",
				answers[1].Refused(http.StatusConflict, "result_changed").String("result.outcome"), answers[0].OK().String("pairing.outcome"))
		}
		apptest.Expect(t, "log", c.acts(), "started "+strings.Repeat("result_set ", 6)+"finished")
	})
}

func TestAResultNamesTheOneThatItReplaces(t *testing.T) {
	c := startCup(apptest.New(t), roundRobin, 4)
	first := JSON{"outcome": "first", "seen": JSON{}}
	c.onBoard(1, 4, "result", first).OK()
	c.onBoard(1, 4, "result", first).OK()
	c.onBoard(1, 4, "result", JSON{"outcome": "first"}).OK()
	apptest.Expect(t, "log after the same result thrice", c.acts(), "started result_set")

	c.onBoard(1, 4, "result", JSON{"outcome": "draw"}).OK()
	correction := JSON{"outcome": "second", "seen": JSON{"outcome": "first", "first_games": 1}}
	c.onBoard(1, 4, "result/preview", correction).Refused(http.StatusConflict, "result_changed")
	c.onBoard(1, 4, "result", correction).Refused(http.StatusConflict, "result_changed")
	correction["seen"] = JSON{"outcome": "draw", "drawn_games": 1}
	c.onBoard(1, 4, "result", correction).OK()
	apptest.Expect(t, "draws in the log", c.Read("/log").String("items.0.details.previous_drawn_games"), "1")

	// The players finish while the organiser is about to award their match.
	c.player(3).Post("/games/"+*c.meeting(2, 3).CurrentGame+"/resign", nil).OK()
	c.onBoard(2, 3, "result", JSON{"outcome": "both_lose", "seen": JSON{}}).Refused(http.StatusConflict, "result_changed")
}

func TestAForfeitSentTwiceKeepsTheGamesPlayed(t *testing.T) {
	c := startCup(apptest.New(t), JSON{"format": "round_robin", "rules": JSON{"wins": 2}}, 4)
	c.beat(4, 1)
	for range 2 {
		apptest.Expect(t, "games", c.onBoard(1, 4, "result", JSON{"outcome": "first", "forfeit": true}).OK().Int("pairing.second_games"), 1)
	}
	apptest.Expect(t, "log", c.acts(), "started forfeited")
}

func TestAConfirmationCoversOnlyTheResetsShown(t *testing.T) {
	c := startCup(apptest.New(t), knockout, 4)
	c.beat(1, 4)
	c.beat(2, 3)
	correction := JSON{"outcome": "second", "confirm": true, "resets": []string{}}
	correction["resets"] = []string{c.onBoard(1, 4, "result", correction).Refused(http.StatusConflict, "confirm_reset").String("resets.0")}
	c.onBoard(1, 4, "result", correction).OK()
	apptest.Expect(t, "active", c.boards("active"), "4-2")
}

func TestAReleaseNamesItsDraft(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := startCup(site, JSON{"format": "swiss", "rounds": 3, "manual_rounds": true}, 6)
		shown := func() JSON { return JSON{"draft_id": c.Organiser.Get(c.Path + "/draft").OK().String("draft_id")} }
		before := shown()
		c.player(2).Post(c.Path+"/leave", nil).OK()
		c.Desk("/release", before).Refused(http.StatusConflict, "draft_changed")
		apptest.Expect(t, "active after a refusal", c.boards("active"), "")

		current := shown()
		c.Desk("/announcements", JSON{"text": "This changes no pairing"}).Want(http.StatusCreated)
		c.Desk("/release", current).OK()
		apptest.Expect(t, "boards", len(c.matches("active")), 2)
		apptest.Expect(t, "byes", len(c.matches("finished")), 1)
	})
}

func TestAReleaseSentTwicePublishesOneRound(t *testing.T) {
	c := startCup(apptest.New(t), JSON{"format": "single_elimination", "manual_rounds": true}, 5)
	shown := JSON{"draft_id": c.Organiser.Get(c.Path + "/draft").OK().String("draft_id")}
	c.Desk("/release", shown).OK()
	c.Desk("/release", shown).Refused(http.StatusConflict, "draft_changed")
	apptest.Expect(t, "active", c.boards("active"), "4-5")
}

func TestAResultThatNamesNoneCannotReplaceOneStoredWhileItWaited(t *testing.T) {
	h := openHall(t, migrated.SQLite(t))
	ctx, id := t.Context(), h.prepare(events.Plan{Format: tournament.RoundRobin, OverTheBoard: true}, 4)
	h.check(h.Events.Plans.Start(ctx, h.organiser, id))
	boards := h.Event(id).Boards()
	matchID, answer := boards[0].MatchID, make(chan error, 1)
	h.check(h.DB.Write(ctx, func(tx *storage.Tx) error {
		queries := h.queries.Load()
		go func() {
			answer <- h.Events.Desk.SetResult(ctx, h.organiser, id, matchID, desk.ResultInput{Outcome: tournament.SecondWins})
		}()
		for h.queries.Load() == queries && len(answer) == 0 {
			time.Sleep(time.Millisecond)
		}
		m, err := tx.LockMatch(matchID)
		if err != nil {
			return err
		}
		return h.Play.SetResult(tx, m, match.First, match.Score{First: 1}, "")
	}))
	apptest.Expect(t, "refused", fault.Is(<-answer, "result_changed"), true)
}

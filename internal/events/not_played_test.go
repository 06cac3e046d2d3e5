package events_test

import (
	"net/http"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/tournament"
)

var notPlayed = JSON{"outcome": "not_played", "confirm": true}

func (c *cup) typeEveryResult() {
	for {
		if active := c.matches("active"); len(active) > 0 {
			c.Desk("/matches/"+active[0].ID+"/result", JSON{"outcome": "first"}).OK()
		} else if c.Read("").String("attention") == "release" {
			c.Desk("/release", nil).OK()
		} else {
			return
		}
	}
}

func TestABoardSetBackReopensAFinishedEventOfAnyFormat(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		people := newCup(site, knockout, 0)
		for _, format := range tournament.Formats() {
			for _, inRoom := range []bool{true, false} {
				c := people.another(JSON{"format": format, "rounds": 2, "over_the_board": inRoom}, 4)
				if c.Desk("/start", nil).OK(); format == tournament.Arena {
					c.Desk("/finish", nil).OK()
				}
				c.typeEveryResult()
				table, opener := c.Table(), c.matches("finished")[0]

				again := c.Desk("/matches/"+opener.ID+"/result", notPlayed).OK()
				apptest.Expect(t, string(format)+": the event", again.String("tournament.status"), "active")
				apptest.Expect(t, "the board", again.String("pairing.status"), "active")
				apptest.Expect(t, "a room keeps its match, with any score sheets", again.String("pairing.match_id") == opener.ID, inRoom)
				apptest.Expect(t, "open boards", len(c.matches("active")), 1)
				apptest.Expect(t, "podium", c.Read("").Len("podium"), 0)

				c.typeEveryResult()
				apptest.Expect(t, string(format)+": status", c.Status(), "finished")
				apptest.Expect(t, string(format)+": standings", c.Table(), table)
			}
		}
	})
}

func TestSettingABoardBackShowsWhatItResets(t *testing.T) {
	c := startCup(apptest.New(t), inARoom, 4)
	c.onBoard(1, 4, "result", notPlayed).OK()
	c.onBoard(1, 4, "result", JSON{"outcome": "first"}).OK()
	c.onBoard(2, 3, "result", JSON{"outcome": "first"}).OK()
	unconfirmed := JSON{"outcome": "not_played"}
	apptest.Expect(t, "preview", c.onBoard(1, 4, "result/preview", unconfirmed).OK().String("items.0.match_id"), c.meeting(1, 2).ID)
	c.onBoard(1, 4, "result", unconfirmed).Refused(http.StatusConflict, "confirm_reset")
	c.onBoard(1, 4, "result", JSON{"outcome": "not_played", "first_games": 1}).Refused(http.StatusUnprocessableEntity, "bad_result")

	c.Desk("/pause", nil).OK()
	c.onBoard(1, 4, "result", notPlayed).OK()
	apptest.Expect(t, "paused", c.boards("paused"), "1-4")
	c.Desk("/resume", nil).OK()
	apptest.Expect(t, "log", c.acts(), "started result_set result_set paused result_cleared reset resumed")

	c.Desk("/entries/"+handle(3)+"/withdraw", nil).OK()
	c.onBoard(2, 3, "result", notPlayed).Refused(http.StatusConflict, "player_has_left")
}

func TestABoardSetBackOnlineWaitsForPlayersWhoAreBusy(t *testing.T) {
	c := startCup(apptest.New(t), roundRobin, 4)
	c.beat(1, 4)
	c.beat(2, 3)
	c.onBoard(1, 4, "result", notPlayed).OK()
	apptest.Expect(t, "boards", c.boards("active")+"/"+c.boards("paused"), "4-3 1-2/1-4")
	c.beat(4, 3)
	c.beat(1, 2)
	apptest.Expect(t, "the next round waits", c.boards("active"), "")
	c.onBoard(1, 4, "resume", nil).OK()
	c.beat(4, 1)
	apptest.Expect(t, "boards of the next round", len(c.matches("active")), 2)
}

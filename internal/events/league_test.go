package events_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

const day = 24 * time.Hour

func (c *cup) arrange(player, opponent int, act string, body any) *apptest.Response {
	c.T.Helper()
	return c.player(player).Post("/matches/"+c.meeting(player, opponent).ID+"/"+act, body)
}

func (c *cup) playFixture(winner, loser int) {
	c.T.Helper()
	apptest.Expect(c.T, "status with one ready", c.arrange(winner, loser, "ready", nil).OK().String("status"), "pending")
	c.Settle()
	before := c.Read("").Int("version")
	apptest.Expect(c.T, "status with both", c.arrange(loser, winner, "ready", nil).OK().String("status"), "active")
	c.Settle()
	apptest.Expect(c.T, "the live version rose", c.Read("").Int("version") > before, true)
	c.beat(winner, loser)
}

func TestLeague(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := startCup(site, JSON{"format": "round_robin", "days_per_round": 7}, 4)
		apptest.Expect(t, "fixtures", c.boards("pending"), "1-4 2-3 4-3 1-2 2-4 3-1")
		apptest.Expect(t, "date of round 3", *c.meeting(1, 3).Pairing.PlayBy, c.in(21*day))
		c.playFixture(1, 3) // out of order

		agreed := JSON{"time": c.in(2 * day)}
		c.arrange(1, 4, "proposal", JSON{"time": c.in(8 * day)}).Refused(http.StatusUnprocessableEntity, "bad_proposed_time")
		c.player(2).Post("/matches/"+c.meeting(1, 4).ID+"/proposal", agreed).Refused(http.StatusForbidden, "not_in_match")
		c.arrange(1, 4, "proposal", agreed).OK()
		c.arrange(1, 4, "proposal/accept", agreed).Refused(http.StatusConflict, "no_proposal")
		c.arrange(4, 1, "proposal/accept", JSON{"time": c.in(day)}).Refused(http.StatusConflict, "proposal_changed")
		c.arrange(4, 1, "proposal/accept", agreed).OK()
		if calendar := string(c.Read("/calendar.ics?player=" + handle(4)).Body); strings.Count(calendar, "BEGIN:VEVENT") != 4 ||
			!strings.Contains(calendar, "DTSTART:20300303T180000Z\r\n") {
			t.Fatalf("the calendar lacks the event, three matches or the agreed time:\n%s", calendar)
		}
		site.Advance(2*day - time.Hour)
		apptest.Expect(t, "notices", c.notices(c.player(4)), "tournament_started league_fixtures league_proposed league_time_near")
		site.Advance(time.Hour)
		c.playFixture(1, 4)

		// Only 3 offers a time, and the organiser leaves the match alone.
		c.arrange(3, 2, "proposal", JSON{"time": c.in(day)}).OK()
		site.Advance(4 * day)
		site.Advance(day)
		apptest.Expect(t, "notices", c.notices(c.player(3)), "tournament_started league_fixtures league_date_near league_overdue")
		apptest.Expect(t, "the organiser's", c.notices(c.Organiser), "league_needs_ruling")
		apptest.Expect(t, "status on the date", string(c.meeting(2, 3).Status), "pending")
		site.Advance(day)
		apptest.Expect(t, "winner a day later", *c.meeting(2, 3).Winner, handle(3))

		// Nobody arranges 4-3; 1-2 is extended.
		c.onBoard(1, 2, "extend", JSON{"seconds": (7 * day).Seconds()}).OK()
		site.Advance(7 * day)
		apptest.Expect(t, "outcome of 4-3", *c.meeting(3, 4).Outcome, "neither")

		c.Desk("/pause", nil).OK()
		c.arrange(1, 2, "ready", nil).Refused(http.StatusConflict, "match_not_waiting")
		site.Advance(30 * day)
		c.Desk("/resume", nil).OK()
		site.Advance(day)
		c.playFixture(2, 1)
		c.playFixture(2, 4)
		apptest.Expect(t, "status", c.Status(), "finished")
		apptest.Expect(t, "standings", c.Table(), "1:2=4 2:1=4 3:3=2 4:4=0")
	}, apptest.FakeTime)
}

package events_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

// honours writes the champion and the podium as "champion | rank:player ...".
func (c *cup) honours() string {
	c.T.Helper()
	event, texts := apptest.As[events.Tournament](c.Read("")), []string{"nobody", "|"}
	apptest.Expect(c.T, "status", string(event.Status), "finished")
	if event.Champion != nil {
		texts[0] = event.Champion.Name
	}
	for _, row := range event.Podium {
		texts = append(texts, fmt.Sprintf("%d:%s", row.Rank, row.Player))
	}
	return apptest.Short(strings.Join(texts, " "))
}

// waitFor has a player turn up, and the time run out for whoever does not.
func (c *cup) waitFor(player, opponent int) {
	c.T.Helper()
	c.player(player).Post("/games/"+*c.meeting(player, opponent).CurrentGame+"/ready", nil).OK()
	c.Advance(4 * time.Minute)
}

func TestASwissByeScoresWhenItsRoundEnds(t *testing.T) {
	c := newCup(apptest.New(t), JSON{"format": "swiss", "rounds": 3, "tie_breaks": []string{"buchholz", "wins", "progressive"}}, 6)
	c.player(6).Do(http.MethodPut, c.Path+"/entries/"+handle(6)+"/byes", JSON{"rounds": []int{1}}).OK()
	c.Desk("/start", nil).OK()
	apptest.Expect(t, "standings as round 1 begins", c.Table(), "1:1=0 1:2=0 1:3=0 1:4=0 1:5=0 1:6=0")
	c.beat(1, 3)
	apptest.Expect(t, "with a board to go", c.Table(), "1:1=2 2:3=0 3:2=0 3:4=0 3:5=0 3:6=0")
	apptest.Expect(t, "results on the card of the bye", len(apptest.As[events.PlayerCard](c.Read("/entries/"+handle(5))).Results), 0)
	c.beat(2, 4)
	apptest.Expect(t, "once it has ended", c.Table(), "1:5=2 2:1=2 2:2=2 4:6=1 5:3=0 5:4=0")
}

func TestTheByeOfARoundThatIsCalledOffScoresNothing(t *testing.T) {
	plan := JSON{"format": "swiss", "rounds": 2, "days_per_round": 7, "tie_breaks": []string{"wins"}}
	c := newCup(apptest.New(t), plan, 0)
	for _, act := range []string{"/finish", "/cancel"} {
		c = c.another(plan, 3)
		c.Desk("/start", nil).OK()
		c.Desk(act, nil).OK()
		apptest.Expect(t, "standings after "+act, c.Table(), "1:1=0 1:2=0 1:3=0")
	}
}

func TestNobodyWhoNeverAppearedIsHonoured(t *testing.T) {
	unrated := JSON{"rated": false} // so that the seeds stay as they are
	knockout := JSON{"format": "single_elimination", "rules": unrated}
	c := startCup(apptest.New(t, apptest.FakeTime), knockout, 6)
	c.beat(4, 5)
	c.beat(3, 6)
	c.beat(3, 2)
	c.waitFor(4, 1)
	c.beat(3, 4)
	apptest.Expect(t, "a no-show after a bye", c.honours(), "3 | 1:3 2:4 3:2")

	c = c.another(knockout, 3)
	c.Desk("/start", nil).OK()
	c.Advance(4 * time.Minute)
	apptest.Expect(t, "nothing but byes", c.honours(), "nobody |")

	c = c.another(knockout, 4)
	c.Desk("/start", nil).OK()
	c.player(4).Post(c.Path+"/leave", nil).OK()
	c.beat(2, 3)
	c.waitFor(2, 1)
	apptest.Expect(t, "a no-show after a walkover", c.honours(), "2 | 1:2 3:3")

	c = c.another(knockout, 2)
	c.Desk("/start", nil).OK()
	c.waitFor(2, 1)
	apptest.Expect(t, "the only one who came", c.honours(), "2 | 1:2")

	c = c.another(JSON{"format": "swiss", "rounds": 2, "rules": unrated}, 3)
	c.Desk("/start", nil).OK()
	c.beat(1, 2)
	c.waitFor(1, 3)
	if got := c.honours(); !strings.HasPrefix(got, "1 | 1:1 ") || strings.Contains(got, ":3") {
		t.Fatalf("a Swiss with a no-show who had the bye honours %s", got)
	}
}

func TestABracketWithoutAFinalHasNoChampion(t *testing.T) {
	c := newCup(apptest.New(t), knockout, 0)
	for _, format := range []string{"single_elimination", "double_elimination", "groups_knockout"} {
		c = c.another(JSON{"format": format, "days_per_round": 7, "rules": JSON{"rated": false}}, 4)
		c.Desk("/start", nil).OK()
		c.playFixture(1, 4)
		c.Desk("/finish", nil).OK()
		apptest.Expect(t, format, c.honours(), "nobody |")
	}
	c = c.another(JSON{"format": "round_robin", "days_per_round": 7}, 4)
	c.Desk("/start", nil).OK()
	c.playFixture(1, 4)
	c.Desk("/finish", nil).OK()
	apptest.Expect(t, "the champion of a table that ends early", c.Read("").String("champion.username"), handle(1))
}

func TestWhoeverWithdrewFromAGroupDoesNotQualify(t *testing.T) {
	c := startCup(apptest.New(t), JSON{"format": "groups_knockout", "groups": 1}, 4)
	c.beat(1, 4)
	c.beat(2, 3)
	c.beat(1, 2)
	c.beat(3, 4)
	c.player(1).Post(c.Path+"/leave", nil).OK()
	var marks []string
	for _, row := range apptest.List[struct{ Rows []JSON }](c.Cup, "/tables")[0].Rows {
		marks = append(marks, fmt.Sprint(row["player"], "=", row["qualifies"]))
	}
	apptest.Expect(t, "qualifiers", apptest.Short(strings.Join(marks, " ")), "3=true 1=false 2=true 4=false")
}

func TestAnArenaOfTwoIsPairedAgainAfterAWait(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := startCup(site, JSON{"format": "arena", "arena_minutes": 5}, 2)
		c.beat(1, 2)
		site.Advance(9 * time.Second)
		apptest.Expect(t, "active during the wait", c.boards("active"), "")
		site.Advance(time.Second)
		apptest.Expect(t, "active after it", c.boards("active"), "2-1")

		c.beat(1, 2)
		c.player(2).Post(c.Path+"/availability", JSON{"paused": true}).OK()
		site.Advance(time.Minute)
		apptest.Expect(t, "active during a break", c.boards("active"), "")
		c.player(2).Post(c.Path+"/availability", JSON{"paused": false}).OK()
		apptest.Expect(t, "active after the break", c.boards("active"), "1-2")

		c.beat(1, 2)
		c.player(2).Post(c.Path+"/availability", JSON{"paused": true}).OK()
		site.Advance(5 * time.Minute)
		apptest.Expect(t, "honours", c.honours(), "1 | 1:1 2:2")
		apptest.Expect(t, "the break, in the final table", c.Read("/standings").String("items.1.status"), "playing")
	}, apptest.FakeTime)
}

func TestOpenEventsArePagedByNextToStart(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := newCup(site, JSON{"format": "round_robin", "name": "stalled", "starts_at": time.Date(2030, 3, 1, 19, 0, 0, 0, time.UTC)}, 0)
		for i, days := range []time.Duration{2, 9, 0, 1, 2} {
			plan := JSON{"format": "round_robin", "name": fmt.Sprint("cup", i)}
			if days > 0 {
				plan["starts_at"] = c.in(days * day)
			}
			c.another(plan, 0)
		}
		site.Advance(2 * time.Hour)
		c.Path = "/tournaments"
		for _, limit := range []string{"1", "2", "50"} {
			var names []string
			for _, event := range apptest.List[events.Summary](c.Cup, "?status=pending&order=start&limit="+limit) {
				names = append(names, event.Name)
			}
			apptest.Expect(t, "by "+limit, strings.Join(names, " "), "cup3 cup4 cup0 cup1 cup2 stalled")
		}
		newest := c.Read("?limit=1")
		apptest.Expect(t, "first without an order", newest.String("items.0.name"), "cup4")
		c.Stranger().Get("/tournaments?order=start&cursor="+newest.String("next")).Refused(http.StatusUnprocessableEntity, "bad_cursor")
	}, apptest.FakeTime)
}

func TestFinishingNamesTheRoundThatItsAuthorSaw(t *testing.T) {
	c := startCup(apptest.New(t), roundRobin, 4)
	c.beat(1, 4)
	c.beat(2, 3)
	c.Desk("/finish", JSON{"round": 1}).Refused(http.StatusConflict, "round_changed")
	for range 2 {
		c.Desk("/finish", JSON{"round": c.Read("").Int("round")}).OK()
	}
	apptest.Expect(t, "log", c.acts(), "started closed")
}

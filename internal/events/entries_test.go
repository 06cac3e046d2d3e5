package events_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

func (c *cup) entries() string {
	c.T.Helper()
	var texts []string
	for _, entry := range apptest.List[events.Entry](c.Cup, "/entries") {
		texts = append(texts, entry.Participant.Name+":"+string(entry.Status))
	}
	return apptest.Short(strings.Join(texts, " "))
}

func (c *cup) in(d time.Duration) time.Time { return c.DB.Estimate().Wall.Add(d).Time() }

func TestWaitingListCheckInAndAStartOnTime(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := newCup(site, JSON{
			"format": "round_robin", "max_entrants": 3, "waiting_list": true,
			"check_in": true, "check_in_minutes": 30, "starts_at": site.DB.Estimate().Wall.Add(time.Hour).Time(),
		}, 6)
		c.enter(1).Refused(http.StatusConflict, "already_entered")
		c.player(2).Post(c.Path+"/leave", nil).OK()
		apptest.Expect(t, "entries", c.entries(), "1:entered 3:entered 4:entered 5:waiting 6:waiting")

		c.player(1).Post(c.Path+"/check-in", nil).Refused(http.StatusConflict, "check_in_closed")
		site.Advance(30 * time.Minute)
		apptest.Expect(t, "notices", c.notices(c.player(4)), "tournament_place tournament_check_in")
		c.player(2).Post(c.Path+"/check-in", nil).Refused(http.StatusConflict, "not_entered")
		c.player(1).Post(c.Path+"/check-in", nil).OK()
		c.Desk("/start", nil).Refused(http.StatusConflict, "too_few_entrants")
		c.player(6).Post(c.Path+"/check-in", nil).OK()
		c.Organiser.Do(http.MethodPatch, c.Path+"/entries/"+handle(4), JSON{"checked_in": true}).OK()

		site.Advance(30 * time.Minute)
		apptest.Expect(t, "status", c.Status(), "active")
		apptest.Expect(t, "entries", c.entries(), "1:playing 4:playing 6:playing 5:waiting 3:absent")
		apptest.Expect(t, "notices after the start", c.notices(c.player(4)), "tournament_place tournament_started")
		apptest.Expect(t, "resting in round 1", c.Read("/rounds/rounds/1").String("resting.0.username"), handle(1))
		apptest.Expect(t, "rounds listed", c.Read("/rounds").Len("items"), 3)
	}, apptest.FakeTime)
}

func TestAStartWithoutAFieldWaitsForTheOrganiser(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	plan := JSON{"name": "Test cup", "format": "single_elimination", "starts_at": site.DB.Estimate().Wall.Add(time.Hour).Time()}
	c := newCup(site, plan, 1)
	site.Advance(2 * time.Hour)
	apptest.Expect(t, "attention", c.Read("").String("attention"), "too_few")
	apptest.Expect(t, "notices", c.notices(c.Organiser), "tournament_too_few")

	c.enter(2).Want(http.StatusCreated)
	plan["starts_at"] = c.in(time.Hour)
	c.Organiser.Do(http.MethodPut, c.Path, plan).OK()
	site.Advance(time.Hour)
	apptest.Expect(t, "active", c.boards("active"), "1-2")
}

func TestTheLastPlaceGoesToOnePlayer(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := newCup(site, JSON{"format": "single_elimination", "max_entrants": 3}, 2)
		var together sync.WaitGroup
		servers := []*apptest.Site{site, site.Twin()}
		for number := 3; number <= 10; number++ {
			player := c.player(number).On(servers[number%2])
			together.Go(func() { player.Post(c.Path+"/entries", nil) })
		}
		together.Wait()
		apptest.Expect(t, "entries", len(apptest.List[events.Entry](c.Cup, "/entries")), 3)
		c.enter(11).Refused(http.StatusConflict, "tournament_full")
	})
}

func TestInvitationAndRatingLimits(t *testing.T) {
	c := newCup(apptest.New(t), JSON{"format": "arena", "by_invitation": true}, 0)
	code := c.Organiser.Get(c.Path).String("invitation_code")
	for _, path := range []string{"", "/export.json"} {
		if code == "" || strings.Contains(string(c.Read(path).Body), code) {
			t.Fatalf("the code %q is missing, or public at %q", code, path)
		}
	}
	c.enter(1).Refused(http.StatusForbidden, "wrong_invitation")
	c.player(1).Post(c.Path+"/entries", JSON{"code": strings.ToUpper(code)}).Want(http.StatusCreated)
	c.Desk("/invitation", nil).OK()
	c.player(2).Post(c.Path+"/entries", JSON{"code": code}).Refused(http.StatusForbidden, "wrong_invitation")

	c = c.another(JSON{"format": "arena", "min_rating": 1600}, 0)
	c.enter(1).Refused(http.StatusForbidden, "rating_outside_limits")
	c.Desk("/entrants", JSON{"username": handle(1)}).Want(http.StatusCreated)
	c.Desk("/entrants", JSON{"name": "Test guest"}).Refused(http.StatusUnprocessableEntity, "account_needed")
}

func TestSeeding(t *testing.T) {
	c := startCup(apptest.New(t), knockout, 4)
	game := c.players.Play(c.Game(*c.meeting(1, 4).CurrentGame), "22-18", "11-15")
	c.player(1).Post("/games/"+game.ID+"/resign", nil).OK()

	c = c.another(knockout, 4)
	c.Desk("/start", nil).OK()
	apptest.Expect(t, "by rating", c.boards("active"), "4-1 2-3")

	c = c.another(knockout, 4)
	seed := func(handles ...string) *apptest.Response {
		return c.Organiser.Do(http.MethodPut, c.Path+"/seeds", JSON{"players": handles})
	}
	seed(handle(3), handle(3)).Refused(http.StatusUnprocessableEntity, "entrant_named_twice")
	seed("test-organiser").Refused(http.StatusUnprocessableEntity, "unknown_entrant")
	seed(handle(3), handle(1)).OK()
	c.Desk("/start", nil).OK()
	apptest.Expect(t, "by hand, then by rating", c.boards("active"), "3-2 1-4")
}

func TestWithdrawalAndDisqualification(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := newCup(site, roundRobin, 5)
		c.Desk("/entries/"+handle(5)+"/disqualify", nil).OK()
		c.enter(5).Refused(http.StatusForbidden, "disqualified")
		c.Desk("/start", nil).OK()
		c.beat(4, 1)
		c.beat(2, 3)

		c.player(4).Post(c.Path+"/leave", nil).OK()
		apptest.Expect(t, "standings once 4 is struck", c.Table()[:5], "1:2=2")
		apptest.Expect(t, "reset", c.boards("cancelled"), "4-3")
		c.Desk("/entries/"+handle(4)+"/reinstate", nil).Refused(http.StatusConflict, "no_return")

		c.beat(2, 1)
		c.Desk("/entries/"+handle(1)+"/withdraw", JSON{"reason": "Unwell"}).OK()
		apptest.Expect(t, "status", c.Status(), "finished")
		apptest.Expect(t, "standings", c.Table(), "1:2=4 2:3=2 3:1=0 4:4=0")
		apptest.Expect(t, "entries", c.entries(), "1:withdrawn 2:playing 3:playing 4:struck 5:disqualified")
	})
}

func TestADeletedOrganisersEventsAreHandedOnOrCancelled(t *testing.T) {
	site := apptest.New(t)
	inherited := startCup(site, knockout, 2)
	inherited.Organiser.Do(http.MethodPut, inherited.Path+"/organisers/"+handle(1), nil).OK()
	orphan := inherited.another(knockout, 2)
	if err := site.Events.Plans.ForgetPlayer(t.Context(), orphan.Organiser.ID); err != nil {
		t.Fatal(err)
	}
	apptest.Expect(t, "heir", inherited.Read("").String("organiser.username"), handle(1))
	apptest.Expect(t, "status without an heir", orphan.Status(), "cancelled")

	if err := site.Events.Entries.WithdrawEverywhere(t.Context(), inherited.player(1).ID); err != nil {
		t.Fatal(err)
	}
	apptest.Expect(t, "champion", inherited.Read("").String("champion.username"), handle(2))
}

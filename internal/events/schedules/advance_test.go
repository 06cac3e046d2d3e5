package schedules_test

import (
	"net/http"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestEachEventIsMadeOnceByManyServers(t *testing.T) {
	each(t, func(t *testing.T, site *apptest.Site, author *apptest.Client) {
		servers := []*apptest.Site{site, site.Twin(), site.Twin()}
		const schedules = 4
		for range schedules {
			create(author, JSON{"over_the_board": true}, nil)
		}
		goTo(site, "2030-03-04T19:59")
		expect(t, "a minute too early", made(author), nil)
		site.Leap(time.Minute)
		for _, start := range []string{first, second, "2030-03-21"} {
			var racing sync.WaitGroup
			for i := range 2 * len(servers) {
				racing.Go(func() { expect(t, "failure", servers[i%len(servers)].App.Settle(t.Context()), nil) })
			}
			racing.Wait()
			lines := made(author)
			expect(t, "events of "+start, len(lines), schedules)
			expect(t, "the newest", lines[len(lines)-1], start+"T20:00 pending Test evening")
			site.Leap(7 * day)
		}
	})
}

func TestDowntimeLeavesNoPileOfPastEvents(t *testing.T) {
	each(t, func(t *testing.T, site *apptest.Site, author *apptest.Client) {
		create(author, nil, nil)
		goTo(site, "2030-05-01T12:00")
		expect(t, "events", made(author), []string{"2030-05-02T19:00 pending Test evening"})
		goTo(site, "2030-05-08T12:00")
		expect(t, "notices", notices(author), []string{"schedule_missed"})
	})
}

func TestAnEventThatNobodyEnteredGoesAway(t *testing.T) {
	each(t, func(t *testing.T, site *apptest.Site, author *apptest.Client) {
		create(author, JSON{"name": "Online"}, nil)
		create(author, JSON{"name": "Arena", "format": "arena"}, nil)
		create(author, JSON{"name": "Room", "over_the_board": true}, nil)
		goTo(site, first+"T19:59")
		expect(t, "before the hour", len(made(author)), 3)
		goTo(site, first+"T20:00")
		expect(t, "at the hour", author.Get("/tournaments?q=online").OK().Len("items"), 0)
		expect(t, "the arena", author.Get("/tournaments?q=arena").OK().String("items.0.status"), "active")
		goTo(site, "2030-03-09T19:59")
		expect(t, "almost two days later", made(author), []string{first + "T20:00 pending Room"})
		goTo(site, "2030-03-09T20:00")
		expect(t, "two days later", made(author), nil)
		expect(t, "notices", notices(author), nil)
	})
}

func TestOnlyAnOnlineEventStartsByItself(t *testing.T) {
	each(t, func(t *testing.T, site *apptest.Site, author *apptest.Client) {
		create(author, JSON{"over_the_board": true}, JSON{"days_ahead": 7})
		room := newest(author)
		create(author, nil, JSON{"days_ahead": 7})
		online := newest(author)
		for _, player := range site.RegisterAll("tester-one", "tester-two") {
			player.Post(online+"/entries", nil).Want(http.StatusCreated)
			player.Post(room+"/entries", nil).Want(http.StatusCreated)
		}
		goTo(site, first+"T20:30")
		expect(t, "online", author.Get(online).OK().String("status"), "active")
		expect(t, "in the room", author.Get(room).OK().String("status"), "pending")
		author.Post(room+"/entrants", JSON{"name": "Test Latecomer"}).Want(http.StatusCreated)
		goTo(site, "2030-03-10T12:00")
		expect(t, "its start, once forgotten", author.Get(room).OK().Value("starts_at"), nil)
		expect(t, "the reminder", notices(author), []string{"tournament_not_begun"})
		expect(t, "entrants at the draw", author.Post(room+"/start", nil).OK().Int("entrants"), 3)
	})
}

func TestSchedulesHaveAQuotaOfTheirOwn(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime, apptest.Limited)
	author := site.Register("secretary")
	create(author, nil, JSON{"days_ahead": 7})
	for i := range 20 {
		author.Post("/tournaments", JSON{"name": "Test " + strconv.Itoa(i), "format": "arena"}).Want(http.StatusCreated)
	}
	for range 19 {
		create(author, nil, JSON{"days_ahead": 7})
	}
	expect(t, "events", len(made(author)), 40)
	author.Post("/schedules", thursdays(nil, nil)).Refused(http.StatusConflict, "quota_exceeded")
}

func TestAScheduleIsForgottenAfterItsLastDate(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	author := site.Register("secretary")
	path := create(author, nil, JSON{"last_date": first, "days_ahead": 7})
	goTo(site, "2030-04-01T12:00")
	expect(t, "upcoming", upcoming(author.Get(path).OK()), nil)
	goTo(site, "2030-05-02T12:00")
	author.Get(path).Want(http.StatusNotFound)
}

package schedules_test

import (
	"net/http"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestOneDateIsSkippedOrChangedBeforeItsEventIsMade(t *testing.T) {
	each(t, func(t *testing.T, site *apptest.Site, author *apptest.Client) {
		path := create(author, nil, nil)
		one, two := path+"/dates/"+first, path+"/dates/"+second
		expect(t, "skipped", upcoming(author.Do(http.MethodPut, one, JSON{"skip": true, "version": 1}).OK())[0], second+"T20:00")
		author.Do(http.MethodPut, two, JSON{"skip": true, "version": 1}).Refused(http.StatusConflict, "schedule_changed")
		author.Do(http.MethodPut, path+"/dates/2030-03-08", JSON{"skip": true}).Want(http.StatusNotFound)
		author.Do(http.MethodPut, two, JSON{"start": "2030-02-01T21:00"}).Refused(http.StatusUnprocessableEntity, "bad_start_time")
		expect(t, "put back", upcoming(author.Do(http.MethodDelete, one, nil).OK())[0], first+"T20:00")

		author.Do(http.MethodPut, one, JSON{"skip": true}).OK()
		author.Do(http.MethodPut, two, JSON{"start": "2030-03-08T18:30", "name": "Test cup", "place": "Forlì"}).OK()
		goTo(site, "2030-03-06T12:00")
		expect(t, "events", made(author), []string{"2030-03-08T17:30 pending Test cup"})
		expect(t, "place", author.Get(newest(author)).OK().String("place"), "Forlì")
		goTo(site, "2030-03-13T12:00")
		expect(t, "events for the day that it left", made(author), nil)
		author.Do(http.MethodDelete, one, nil).Refused(http.StatusConflict, "date_past")
	})
}

func TestOneDateIsSkippedOrChangedAfterItsEventIsMade(t *testing.T) {
	each(t, func(t *testing.T, site *apptest.Site, author *apptest.Client) {
		path := create(author, nil, JSON{"days_ahead": 7})
		date, usual := path+"/dates/"+first, []string{first + "T20:00 pending Test evening"}
		author.Do(http.MethodPut, date, JSON{"skip": true}).OK()
		expect(t, "skipped without entrants", made(author), nil)
		author.Do(http.MethodDelete, date, nil).OK()
		expect(t, "put back", made(author), usual)

		author.Do(http.MethodDelete, newest(author), nil)
		site.Advance(day)
		expect(t, "deleted by hand, it counts as skipped", nextDate(author, path).Skipped, true)
		author.Do(http.MethodDelete, date, nil).OK()

		player := site.Register("tester")
		player.Post(newest(author)+"/entries", nil).Want(http.StatusCreated)
		author.Do(http.MethodPut, date, JSON{"start": first + "T22:00", "name": "Test cup"}).OK()
		expect(t, "changed", made(author), []string{first + "T21:00 pending Test cup"})
		author.Do(http.MethodDelete, date, nil).OK()
		expect(t, "as usual again", made(author), usual)
		author.Do(http.MethodPut, date, JSON{"skip": true}).OK()
		expect(t, "the entrant's notices", notices(player), []string{"tournament_cancelled", "tournament_moved", "tournament_moved"})
		author.Do(http.MethodDelete, date, nil).OK()
		expect(t, "put back after a cancellation", made(author), []string{first + "T20:00 cancelled Test evening", usual[0]})

		player.Post(newest(author)+"/entries", nil).Want(http.StatusCreated)
		author.Post(newest(author)+"/entries", nil).Want(http.StatusCreated)
		author.Post(newest(author)+"/start", nil).OK()
		author.Do(http.MethodPut, date, JSON{"skip": true}).Refused(http.StatusConflict, "date_begun")
	})
}

func TestMadeEventsFollowAChangedSchedule(t *testing.T) {
	each(t, func(t *testing.T, site *apptest.Site, author *apptest.Client) {
		path := create(author, JSON{"waiting_list": true}, JSON{"days_ahead": 14})
		event := "/tournaments/" + nextDate(author, path).TournamentID
		site.Register("tester").Post(event+"/entries", nil).Want(http.StatusCreated)
		own := author.Get(event).OK().Value("plan").(JSON)
		own["description"] = "Bring a cake"
		author.Do(http.MethodPut, event, own).OK()

		author.Do(http.MethodPut, path, thursdays(JSON{"name": "Renamed"}, JSON{"first_start": first + "T20:30", "days_ahead": 14})).OK()
		expect(t, "at another hour", made(author), []string{first + "T19:30 pending Renamed", second + "T19:30 pending Renamed"})
		expect(t, "its own description", author.Get(event).OK().String("description"), "Bring a cake")
		expect(t, "its waiting list", author.Get(event).OK().Value("plan.waiting_list"), nil)

		author.Do(http.MethodPut, path, thursdays(JSON{"name": "Renamed"}, JSON{"first_start": "2030-03-05T21:00", "days_ahead": 7})).OK()
		expect(t, "on another day", made(author), []string{first + "T19:30 pending Renamed", "2030-03-05T20:00 pending Renamed"})

		author.Do(http.MethodDelete, path, nil).Want(http.StatusNoContent)
		author.Get(path).Want(http.StatusNotFound)
		expect(t, "after the end", made(author), []string{first + "T19:30 pending Renamed"})
	})
}

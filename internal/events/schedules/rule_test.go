package schedules_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestTheDatesOfEachRule(t *testing.T) {
	author := apptest.New(t, apptest.FakeTime).Register("secretary")
	for _, c := range []struct{ why, start, repeat, last, utc string }{
		{"into summer time", "2030-03-21T21:00", "weekly", "2030-04-04", "2030-03-21T20:00 2030-03-28T20:00 2030-04-04T19:00"},
		{"out of it", "2030-10-17T21:00", "fortnightly", "2030-11-27", "2030-10-17T19:00 2030-10-31T20:00 2030-11-14T20:00"},
		{"an hour that is skipped", "2030-03-31T02:30", "weekly", "2030-04-07", "2030-03-31T01:30 2030-04-07T00:30"},
		{"an hour that comes twice", "2030-10-20T02:30", "weekly", "2030-11-03", "2030-10-20T00:30 2030-10-27T00:30 2030-11-03T01:30"},
		{"the first Friday", "2030-04-05T21:00", "monthly", "2030-06-30", "2030-04-05T19:00 2030-05-03T19:00 2030-06-07T19:00"},
		{"the fourth", "2030-04-26T21:00", "monthly", "2030-05-31", "2030-04-26T19:00 2030-05-24T19:00"},
		{"the last", "2030-04-26T21:00", "monthly_last", "2030-05-31", "2030-04-26T19:00 2030-05-31T19:00"},
		{"a fifth is the last", "2030-03-29T21:00", "monthly", "2030-04-30", "2030-03-29T20:00 2030-04-26T19:00"},
		{"just after midnight", "2030-04-01T00:15", "monthly", "2030-05-06", "2030-03-31T22:15 2030-05-05T22:15"},
	} {
		answer := author.Post("/schedules", thursdays(nil, JSON{"first_start": c.start, "repeat": c.repeat, "last_date": c.last}))
		expect(t, c.why, strings.Join(upcoming(answer.Want(http.StatusCreated)), " "), c.utc)
	}
	far := author.Post("/schedules", thursdays(nil, JSON{"first_start": "2032-02-06T21:00", "repeat": "monthly"}))
	expect(t, "starts of a monthly schedule that begins in two years", len(upcoming(far.Want(http.StatusCreated))), 12)
}

func TestABadScheduleNamesItsCause(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	author := site.Register("secretary")
	for _, c := range []struct {
		field, code string
		value       any
	}{
		{"time_zone", "unknown_time_zone", "Europe/Roma"}, {"time_zone", "required", " "},
		{"first_start", "not_local_time", "2030-03-07T21:00:00Z"},
		{"first_start", "bad_start_time", "2030-03-01T18:59"}, {"first_start", "bad_start_time", "2033-03-01T21:00"},
		{"last_date", "ends_before_it_begins", "2030-03-06"}, {"last_date", "not_local_date", "June"},
		{"days_ahead", "out_of_range", 29},
	} {
		refusal := author.Post("/schedules", thursdays(nil, JSON{c.field: c.value})).Refused(http.StatusUnprocessableEntity, c.code)
		expect(t, "field of "+c.code, refusal.String("field"), c.field)
	}
	author.Post("/schedules", thursdays(nil, JSON{"repeat": "monthly_last"})).Refused(http.StatusUnprocessableEntity, "not_last_weekday")
	author.Post("/schedules", thursdays(JSON{"name": " "}, nil)).Refused(http.StatusUnprocessableEntity, "required")
	author.Post("/schedules", thursdays(JSON{"club_id": newClub(site.Register("founder"))}, nil)).Refused(http.StatusForbidden, "not_officer")
	expect(t, "schedules", author.Get("/schedules").OK().Len("items"), 0)
	expect(t, "tournaments", made(author), nil)
}

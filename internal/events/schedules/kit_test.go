package schedules_test

import (
	"maps"
	"net/http"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/schedules"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

type JSON = apptest.JSON

const (
	day = events.Day
	// Fake time begins on Friday 1 March 2030 at 18:00 UTC. These are the Thursdays that follow.
	first, second = "2030-03-07", "2030-03-14"
	utc           = "2006-01-02T15:04"
)

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: %v, want %v", what, got, want)
	}
}

// each runs a test on both databases, with an account that organises.
func each(t *testing.T, test func(*testing.T, *apptest.Site, *apptest.Client), options ...apptest.Option) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, site *apptest.Site) { test(t, site, site.Register("secretary")) }, append(options, apptest.FakeTime)...)
}

// thursdays is a weekly schedule at 21:00 in Rome, with some of its plan and its timing replaced.
func thursdays(plan, timing JSON) JSON {
	whole := JSON{"name": "Test evening", "format": "round_robin"}
	body := JSON{"plan": whole, "first_start": first + "T21:00", "time_zone": "Europe/Rome", "repeat": "weekly"}
	maps.Copy(whole, plan)
	maps.Copy(body, timing)
	return body
}

// create returns the new schedule's path.
func create(author *apptest.Client, plan, timing JSON) string {
	author.Site.T.Helper()
	return "/schedules/" + author.Post("/schedules", thursdays(plan, timing)).Want(http.StatusCreated).String("id")
}

func upcoming(answer *apptest.Response) (starts []string) {
	for _, start := range apptest.As[struct{ Upcoming []time.Time }](answer).Upcoming {
		starts = append(starts, start.UTC().Format(utc))
	}
	return starts
}

// goTo moves fake time to a moment in UTC.
func goTo(site *apptest.Site, moment string) {
	to, err := time.Parse(utc, moment)
	if err != nil {
		site.T.Fatal(err)
	}
	site.Advance(to.Sub(site.DB.Estimate().Wall.Time()))
	site.Settle() // A job may have left something for a sweep.
}

// made lists the reader's tournaments, oldest first, as "START STATUS NAME".
func made(reader *apptest.Client) (lines []string) {
	type summary struct {
		Name, Status string
		StartsAt     time.Time `json:"starts_at"`
	}
	for _, t := range slices.Backward(apptest.As[struct{ Items []summary }](reader.Get("/tournaments").OK()).Items) {
		lines = append(lines, t.StartsAt.Format(utc)+" "+t.Status+" "+t.Name)
	}
	return lines
}

func newest(reader *apptest.Client) string {
	return "/tournaments/" + reader.Get("/tournaments").OK().String("items.0.id")
}

func nextDate(reader *apptest.Client, path string) schedules.ScheduleDate {
	return apptest.As[struct{ Items []schedules.ScheduleDate }](reader.Get(path + "/dates").OK()).Items[0]
}

func notices(player *apptest.Client) (codes []string) {
	for _, notice := range apptest.As[struct{ Notices []struct{ Code string } }](player.Get("/me/agenda").OK()).Notices {
		codes = append(codes, notice.Code)
	}
	return codes
}

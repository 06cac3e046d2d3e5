package calendarpages_test

import (
	"net/http"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

type JSON = apptest.JSON

func TestAScheduleIsMadeChangedAndEndedByForms(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	author := site.Register("secretary")
	desk := webtest.As(author)
	desk.Get("/tournaments/new?repeat=monthly").Submit("/tournaments/new", "name", "Test <b>").
		Want(http.StatusUnprocessableEntity, "needs the day and time of its first date").
		Submit("/tournaments/new", "starts_at", "2030-03-01T21:00", "starts_at_zone", "Europe/Rome", "place", "Forlì").
		Says("Test <b>", "The first Friday of each month at 21:00", "Friday 5 April, 21:00", "Forlì")
	path := "/schedules/" + author.Get("/schedules").OK().String("items.0.id")
	desk.Get("/tournaments/"+author.Get("/tournaments").OK().String("items.0.id")).Says("Forlì", "The first Friday")

	otherTab := desk.Get(path)
	desk.Get(path).Submit("/2030-04-05/skip").Says("Skipped").Submit("/2030-04-05/restore").Lacks("Skipped")
	otherTab.Submit("/2030-05-03/skip").Want(http.StatusConflict, "changed in the meantime")
	desk.Get(path+"/dates/2030-04-05").Submit("/2030-04-05", "day", "2030-01-01").Want(http.StatusUnprocessableEntity, "in the future").
		Submit("/2030-04-05", "day", "2030-04-06", "name", "Test cup").Says("Saturday 6 April, 21:00", "Test cup")
	desk.Get(path+"/edit").Submit("/edit", "time_zone", "Roma").Want(http.StatusUnprocessableEntity, "not a known time zone").
		Submit("/edit", "time_zone", "Europe/Rome", "hour", "20:30").Says("Friday 1 March, 20:30", "Saturday 6 April, 21:00")

	visitor := webtest.Stranger(site)
	visitor.Get(path).Says("Test cup").Lacks("Skip").Lacks("Change every date")
	visitor.Get("/schedules").Says("The first Friday")
	visitor.Get("/tournaments?q=forli").Says("Test <b>")
	visitor.Get("/tournaments?q=roma").Says("No tournament matches")
	visitor.Get("/calendar?month=2030-04&time_zone=Asia/Tokyo").Says("Sunday 7 April", "04:00", "Test cup")
	visitor.Get("/calendar?month=2030-04&q=roma").Says("Nothing was found")
	visitor.Get("/calendar?month=April").Want(http.StatusUnprocessableEntity, "Give a month")
	desk.Get(path).Submit("/delete").Says("no longer repeats").Lacks("Test <b>")
}

func TestOnAPhoneInItalian(t *testing.T) {
	author := apptest.New(t, apptest.FakeTime).Register("secretary")
	club := author.Post("/clubs", JSON{"name": "Circolo di prova", "place": "Forlì"}).Want(http.StatusCreated).String("id")
	author.Post("/tournaments", JSON{"name": "Arena di prova della notte", "format": "arena", "starts_at": "2030-03-09T23:30:00Z"}).Want(http.StatusCreated)
	p := webtest.Browser(author).Phone().Language("it").Zone("Europe/Rome")

	// A first visit brings no time zone, and in UTC the arena is on the 9th.
	p.Go("/calendar").WaitText("#day-10", "00:30")

	p.Go("/clubs/" + club).Follow(`a[href*="repeat=weekly"]`)
	p.Fill("#name", "Serata di prova")
	p.Click(`[name="venue"][value="room"]`)
	p.Fill("#starts_at", "2030-03-03T21:00")
	p.Screenshot("schedule-new")
	p.Follow("#save")
	path := p.WaitPath("/schedules/")
	p.WaitText("main", "Ogni domenica alle 21:00")
	p.Follow("#day-2030-03-17 form .button")
	p.WaitText("#day-2030-03-17", "Saltata")
	author.Post("/schedules", JSON{
		"plan":        JSON{"name": "Torneo di prova del mese", "format": "round_robin", "club_id": club, "over_the_board": true},
		"first_start": "2030-03-03T15:00", "time_zone": "Europe/Rome", "repeat": "monthly",
	}).Want(http.StatusCreated)
	p.Go("/clubs/"+club).WaitText("#schedules", "La prima domenica di ogni mese alle 15:00")
	for name, page := range map[string]string{
		"schedule": path, "schedule-date": path + "/dates/2030-03-10", "schedule-edit": path + "/edit",
		"schedules": "/schedules", "calendar": "/calendar", "search": "/tournaments?q=prova&club=" + club,
	} {
		p.Go(page).Screenshot(name)
		p.Audit()
	}
	p.Desktop().Go("/calendar").Screenshot("calendar-desktop")
}

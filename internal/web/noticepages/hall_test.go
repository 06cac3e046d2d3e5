package noticepages_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestTheHallIsTypedShownKeptAndCopied(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	me := site.Register("organiser")
	visitor := webtest.As(me)
	create := func(pairs ...string) *webtest.Page {
		return visitor.Get("/tournaments/new").Submit("/tournaments/new", append([]string{
			"name", "Test Open", "format", "swiss", "rounds", "2", "applications", "on", "hall_venue", "Test Hall",
			"arbiters", "Test Chief\r\n\r\n Test Deputy ", "hall_zone", "Europe/Rome", "round_at_1", "2030-06-15T09:30",
		}, pairs...)...)
	}
	create().Want(422, "each player needs an account")
	create("venue", "room", "round_at_2", "2030-06-15T09:00").Want(422, "Round 2 must begin after round 1")
	create("venue", "room", "round_at_2", "soon").Want(422)
	path := create("venue", "room", "round_at_2", "2030-06-15T09:40").Says("Test Chief, Test Deputy", "Sat 15 Jun 2030, 09:30").Path
	id := strings.TrimPrefix(path, "/tournaments/")

	calendar := string(site.Stranger().Get(path + "/calendar.ics").OK().Body)
	for _, want := range []string{"DTSTART:20300615T073000Z\r\nDTEND:20300615T074000Z", "SUMMARY:Test Open: round 2", "LOCATION:Test Hall"} {
		if !strings.Contains(calendar, want) {
			t.Errorf("the calendar lacks %q:\n%s", want, calendar)
		}
	}
	_, copied := visitor.Get("/tournaments/new?copy=" + id).Form("/tournaments/new")
	twin := me.Post(path+"/copy", nil).Want(201)
	if copied.Get("hall_venue") != "Test Hall" || copied.Get("round_at_1") != "" ||
		twin.String("plan.hall.venue") != "Test Hall" || twin.Len("plan.hall.timetable") != 0 {
		t.Errorf("the copies hold %v and %s", copied, twin.Body)
	}

	twinPath := "/tournaments/" + twin.String("id")
	if kept := me.Do(http.MethodPut, twinPath, planWith(nil)).OK(); kept.Len("plan.hall.arbiters") != 2 || kept.Value("plan.applications") != true {
		t.Errorf("an update that knows of neither left %s", kept.Body)
	}
	cleared := me.Do(http.MethodPut, twinPath, planWith(JSON{"hall": JSON{}, "applications": false})).OK()
	if cleared.Value("plan.hall") != nil || cleared.Value("plan.applications") != nil {
		t.Errorf("clearing left %s", cleared.Body)
	}
	site.Stranger().Post(twinPath+"/applications", JSON{"name": "Test"}).Refused(409, "no_applications")

	event := (&webtest.Event{ID: id, Path: path, Organiser: me}).Guests(4).Start()
	visitor.Get(path+"/edit").Submit("/edit", "fee", "Test Fee", "round_at_2", "2030-06-16T15:00").Says("Test Fee", "09:30")
	visitor.Get(path + "/rounds").Says("Scheduled for: Sat 15 Jun 2030, 09:30")
	event.PlayRounds(1)
	visitor.Get(path + "/rounds/rounds/2").Says("Scheduled for: Sun 16 Jun 2030, 15:00")
}

func TestAKnockoutCountsItsTimesOnFromTheGroups(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	me := site.Register("organiser")
	id := me.Post("/tournaments", JSON{
		"name": "Test", "format": "groups_knockout", "groups": 2, "third_place": true, "over_the_board": true,
		"hall": JSON{"timetable": []JSON{{"round": 5, "at": "2030-06-15T17:00:00Z"}, {"round": 4, "at": "2030-06-15T16:00:00Z"}}},
	}).Want(201).String("id")
	event := (&webtest.Event{ID: id, Path: "/tournaments/" + id, Organiser: me}).Guests(8).Start().PlayRounds(5)
	for round, want := range map[string]string{"knockout/1": "16:00", "knockout/2": "17:00", "third_place/1": "17:00"} {
		webtest.Stranger(site).Get(event.Path + "/rounds/" + round).Says("Scheduled for: 15 Jun 2030, " + want)
	}
}

func TestABadHallIsRefusedByItsField(t *testing.T) {
	me := apptest.New(t, apptest.FakeTime).Register("organiser")
	line := JSON{"round": 1, "at": "2030-06-15T09:00:00Z"}
	for code, hall := range map[string]JSON{
		"too_long":          {"fee": strings.Repeat("x", 201)},
		"bad_characters":    {"arbiters": []string{"a\nb"}},
		"too_many_arbiters": {"arbiters": strings.Split("abcdefghijk", "")},
		"timetable_twice":   {"timetable": []JSON{line, line}},
		"timetable_round":   {"timetable": []JSON{{"round": 41, "at": line["at"]}}},
		"timetable_year":    {"timetable": []JSON{{"round": 1, "at": "0030-06-15T09:00:00Z"}}},
		"unknown_time_zone": {"timetable": []JSON{line}, "time_zone": "Mars/Olympus"},
	} {
		if refusal := me.Post("/tournaments", planWith(JSON{"hall": hall})).Refused(422, code); !strings.Contains(string(refusal.Body), `"hall.`) {
			t.Errorf("no field is named in %s", refusal.Body)
		}
	}
}

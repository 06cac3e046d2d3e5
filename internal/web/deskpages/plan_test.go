package deskpages_test

import (
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

const newEvent = "/tournaments/new"

func eventAt(t *testing.T, reader *apptest.Client, page *webtest.Page) events.Tournament {
	t.Helper()
	event, err := reader.Site.Events.Reading.Get(t.Context(), reader.Actor(), strings.TrimPrefix(page.Says().Path, "/tournaments/"))
	if err != nil {
		t.Fatal(err)
	}
	return event
}

func TestANameIsEnoughForEveryFormat(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	form := webtest.As(organiser).Get(newEvent).Says("(3 rounds, 7 matches)")
	for _, format := range tournament.Formats() {
		event := eventAt(t, organiser, form.Submit(newEvent, "name", "Friday night", "format", string(format)))
		if event.Format != format || event.Rules.Clock == nil || event.League || event.Settings.SingleFinal {
			t.Errorf("%s: got %+v", format, event.Plan)
		}
	}
	if page := webtest.Stranger(site).Get(newEvent); !strings.HasPrefix(page.Path, "/login") {
		t.Errorf("a stranger reached %s", page.Path)
	}
}

func TestEveryOptionIsStoredAndSurvivesEditingAndCopying(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	organiser := site.Register("organiser")
	visitor := webtest.As(organiser)
	created := eventAt(t, organiser, visitor.Get(newEvent).Submit(newEvent,
		"name", "Spring league", "description", "Two lines\r\nof text", "format", "groups_knockout", "groups", "4",
		"qualifiers", "1", "cycles", "2", "third_place", "on", "venue", "league", "days_per_round", "10",
		"starts_at", "2030-04-01T21:00", "starts_at_zone", "Europe/Rome", "wins", "2", "openings_italian", "A",
		"shared_opening", "on", "max_entrants", "24", "min_rating", "1000", "max_rating", "2200", "waiting_list", "on",
		"by_invitation", "on", "check_in", "on", "check_in_minutes", "45", "seeding", "lot", "manual_rounds", "on",
		"turn_up_seconds", "60", "longer_wins_1", "3", "longer_cap_1", "8", "points_win", "3", "points_draw", "1,5",
		"count_games", "on", "tie_break_round_robin_1", "wins", "tie_break_round_robin_3", "lot",
		"tie_break_swiss_1", "buchholz", "arena_minutes", "not for this format"))
	want := events.Plan{
		Name: "Spring league", Visibility: "public", Description: "Two lines\nof text", Format: tournament.GroupsKnockout, Groups: 4,
		Qualifiers: 1, Cycles: 2, ThirdPlace: true, DaysPerRound: 10, Rules: created.Plan.Rules,
		StartsAt: new(time.Date(2030, time.April, 1, 19, 0, 0, 0, time.UTC)), SharedOpening: true, MaxEntrants: 24,
		MinRating: 1000, MaxRating: 2200, WaitingList: true, ByInvitation: true, CheckIn: true, CheckInMinutes: 45,
		Seeding: tournament.ByLot, ManualRounds: true, TurnUpSeconds: 60, CountGames: true,
		LongerMatches: []events.LongerMatch{{LastRounds: 1, Wins: 3, MaxGames: 8}},
		Points:        &tournament.Points{Win: 3, Draw: 1.5}, TieBreaks: []tournament.TieBreak{tournament.Wins, tournament.Lot},
	}
	check := func(step string, got events.Tournament) {
		t.Helper()
		if !reflect.DeepEqual(got.Plan, want) || got.Rules.Wins != 2 || len(got.Rules.Openings) != 1 {
			t.Errorf("%s:\n got %+v\nwant %+v", step, got.Plan, want)
		}
	}
	check("created", created)
	check("saved unchanged", eventAt(t, organiser, visitor.Get("/tournaments/"+created.ID+"/edit").Submit("/edit")))
	want.StartsAt = nil
	copied := eventAt(t, organiser, visitor.Get(newEvent+"?copy="+created.ID).Submit(newEvent))
	if check("copied", copied); copied.ID == created.ID {
		t.Error("the copy is the original")
	}
}

func TestARefusedPlanKeepsWhatWasTyped(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	form := webtest.As(site.Register("organiser")).Get(newEvent)
	for _, bad := range [][]string{
		{"name", ""}, {"name", strings.Repeat("x", 101)}, {"name", "nul\x00"}, {"max_entrants", "many"}, {"max_entrants", "1"},
		{"starts_at", "2020-01-01T10:00"}, {"starts_at", "Friday"}, {"wins", "0"}, {"format", "ladder"},
		{"rounds", "0", "format", "swiss"}, {"points_win", "0.3", "format", "arena"}, {"days_per_round", "0", "venue", "league"},
		{"longer_wins_1", "99"}, {"shared_opening", "on"}, {"venue", "league", "format", "arena"},
		{"tie_break_swiss_1", "wins", "tie_break_swiss_2", "wins", "format", "swiss"},
	} {
		typed := append([]string{"description", "Worth keeping"}, bad...)
		if bad[0] != "name" {
			typed = append(typed, "name", "Cup")
		}
		page := form.Submit(newEvent, typed...).Want(http.StatusUnprocessableEntity)
		if _, kept := page.Form(newEvent); kept.Get("description") != "Worth keeping" || !strings.Contains(page.HTML, `role="alert"`) {
			t.Errorf("%q: kept %v, says %s", bad, kept, page.Text)
		}
	}
	webtest.Stranger(site).Get("/tournaments").Says("No tournaments here yet")
}

func TestEstimateWithoutScripts(t *testing.T) {
	site := apptest.New(t)
	form := webtest.As(site.Register("organiser")).Get(newEvent)
	page := form.Submit(newEvent, "estimate", "on", "name", "Cup", "format", "round_robin", "entrants", "10").Says("(9 rounds, 45 matches)")
	page = page.Submit(newEvent, "estimate", "on", "format", "swiss", "entrants", "4").Says("Choose fewer rounds, or a round robin")
	page.Submit(newEvent, "estimate", "on", "entrants", "1").Says("No estimate yet")
	webtest.Stranger(site).Get("/tournaments").Says("No tournaments here yet")
	page.Submit(newEvent).Says("Cup", "Swiss, 4 rounds")
}

func TestAfterTheDrawOnlyHarmlessDetailsChange(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	event := webtest.NewEvent(organiser, webtest.InRoom(tournament.RoundRobin)).Guests(4).Start()
	form := webtest.As(organiser).Get(event.Path + "/edit").Says("is fixed").Lacks("Double elimination")
	form.Submit("/edit", "max_entrants", "3").Want(http.StatusUnprocessableEntity)
	saved := eventAt(t, organiser, form.Submit("/edit", "name", "Renamed", "manual_rounds", "on", "format", "arena"))
	if saved.Name != "Renamed" || !saved.Plan.ManualRounds || saved.Format != tournament.RoundRobin {
		t.Errorf("got %+v", saved.Plan)
	}
}

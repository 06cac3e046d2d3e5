package eventpages_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

func TestEnteringWaitingAndLeaving(t *testing.T) {
	site := apptest.New(t)
	people := site.RegisterAll("organiser", "first", "second", "third")
	event := webtest.NewEvent(people["organiser"], events.Plan{Format: tournament.RoundRobin, MaxEntrants: 2, WaitingList: true})
	webtest.Stranger(site).Get(event.Path).Says("Log in to enter", "Places taken: 0 of 2")

	first := webtest.As(people["first"]).Get(event.Path).Submit("/enter").Says("You are entered")
	event.Enter(people["second"])
	third := webtest.As(people["third"])
	third.Get(event.Path).Says("Every place is taken", "Join the waiting list").Submit("/enter").Says("1 on the waiting list")
	otherTab := webtest.As(people["first"]).Get(event.Path)
	first.Submit("/leave").Says("You have left")
	third.Get(event.Path).Says("You are entered").Lacks("on the waiting list")
	first.Submit("/leave").Says("You have left") // A form acts once, and a repeat gets the same answer.
	otherTab.Submit("/leave").Want(http.StatusConflict)
}

var invitationCode = regexp.MustCompile(`id="invitation-code">([^<]+)`)

func TestInvitationCode(t *testing.T) {
	site := apptest.New(t)
	people := site.RegisterAll("organiser", "invited")
	event := webtest.NewEvent(people["organiser"], events.Plan{Format: tournament.Arena, ByInvitation: true})
	settings := webtest.As(people["organiser"]).Get(event.Path + "/desk/settings")
	old := invitationCode.FindStringSubmatch(settings.HTML)[1]
	code := invitationCode.FindStringSubmatch(settings.Submit("/invitation").HTML)[1]

	invited := webtest.As(people["invited"])
	if strings.Contains(invited.Get(event.Path).HTML, code) {
		t.Fatal("the public page gives the code away")
	}
	refused := invited.Get(event.Path).Submit("/enter", "code", old)
	if _, kept := refused.Form("/enter"); refused.Status/100 != 4 || kept.Get("code") != old {
		t.Fatalf("the old code: status %d, and the field holds %q", refused.Status, kept.Get("code"))
	}
	invited.Get(event.Path + "?code=" + code).Submit("/enter").Says("You are entered")
}

func TestCheckInDecidesTheDraw(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	people := site.RegisterAll("organiser", "early", "helped", "absent")
	start := time.Date(2030, time.March, 1, 20, 0, 0, 0, time.UTC)
	plan := events.Plan{Format: tournament.SingleElimination, StartsAt: &start, CheckIn: true, CheckInMinutes: 30}
	event := webtest.NewEvent(people["organiser"], plan).Enter(people["early"], people["helped"], people["absent"])

	early := webtest.As(people["early"])
	early.Get(event.Path).Says("Starts: 1 Mar 2030, 20:00 UTC", "Check-in opens: 1 Mar 2030, 19:30 UTC")
	site.Advance(100 * time.Minute)
	early.Get(event.Path).Submit("/check-in").Says("You have checked in")
	webtest.As(people["organiser"]).Get(event.Path+"/desk/entrants").Submit("/helped/check-in", "present", "on").Says("Present")
	site.Advance(20 * time.Minute)
	early.Get(event.Path).Says("Your match · Final", "Against helped", "Go to the board")
	early.Get(event.Path+"/boards").Says("early", "helped", "10:00", "Waiting for the players")
	webtest.As(people["absent"]).Get(event.Path).Says("You did not check in")
}

func TestArenaBreaksAndLateEntry(t *testing.T) {
	site := apptest.New(t)
	people := site.RegisterAll("organiser", "first", "late")
	event := webtest.NewEvent(people["organiser"], events.Plan{Format: tournament.Arena}).Enter(people["first"]).Start()
	first := webtest.As(people["first"])
	resting := first.Get(event.Path).Says("Ends in", "Looking for your next opponent").Submit("/rest").Says("You are on a break")
	webtest.As(people["late"]).Get(event.Path).Says("you can still join").Submit("/enter").Lacks("Your match")
	resting.Submit("/return")
	site.Eventually("they are paired", func() bool { return strings.Contains(first.Get(event.Path).Text, "Against late") })
}

func TestALeagueShowsTheNextMatchAndCountsTheRest(t *testing.T) {
	site := apptest.New(t)
	people := site.RegisterAll("organiser", "home", "away")
	event := webtest.NewEvent(people["organiser"], events.Plan{Format: tournament.RoundRobin, DaysPerRound: 7})
	event.Enter(people["organiser"], people["home"], people["away"]).Start()
	webtest.As(people["home"]).Get(event.Path).Says("Your match · Round 1 Against away", "1 more match to play")
}

func TestLeaguePlayersAgreeATimeOnTheMatchPage(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	people := site.RegisterAll("organiser", "home", "away")
	event := webtest.NewEvent(people["organiser"], events.Plan{Format: tournament.RoundRobin, DaysPerRound: 7})
	pairing := event.Enter(people["home"], people["away"]).Start().Open()[0]
	path := "/matches/" + pairing.MatchID
	home, away := webtest.As(people["home"]), webtest.As(people["away"])
	webtest.Stranger(site).Get(path).Says("Test Cup", "Play by 8 Mar 2030, 18:00 UTC").Lacks("Propose")

	form := home.Get(path)
	form.Submit("/propose-time", "time", "").Want(http.StatusUnprocessableEntity, "required")
	form.Submit("/propose-time", "time", "soon").Want(http.StatusUnprocessableEntity, "date")
	late := form.Submit("/propose-time", "time", "2031-01-01T20:00").Want(http.StatusUnprocessableEntity)
	if _, kept := late.Form("/propose-time"); kept.Get("time") != "2031-01-01T20:00" {
		t.Errorf("the form forgot the time: %v", kept)
	}
	form.Submit("/propose-time", "time", "2030-03-03T21:00", "time_zone", "Europe/Rome").Says("has not answered")
	stale := away.Get(path).Says("Proposed by home 3 Mar 2030, 20:00 UTC")
	form.Submit("/propose-time", "time", "2030-03-04T20:00")
	stale.Submit("/accept-time").Want(http.StatusConflict)
	away.Get(path).Submit("/accept-time").Says("Agreed for 4 Mar 2030, 20:00 UTC")
	home.Get(event.Path).Says("Against away", "Agreed for 4 Mar 2030")

	webtest.As(people["organiser"]).Get(event.Desk(pairing)).Submit("/extend", "days", "2").Says("deadline is extended")
	home.Get(path).Says("Play by 10 Mar 2030")
}

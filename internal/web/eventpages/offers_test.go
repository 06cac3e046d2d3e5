package eventpages_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

// An offer is one button of a form that is posted.
type offer struct{ action, name, value string }

func offersOf(t *testing.T, page *webtest.Page) (offers []offer) {
	root, err := html.Parse(strings.NewReader(page.HTML))
	if err != nil {
		t.Fatal(err)
	}
	for form := range root.Descendants() {
		action := attributesOf(form)["action"]
		if form.Data != "form" || !strings.HasPrefix(action, "/tournaments/") && !strings.HasPrefix(action, "/matches/") {
			continue
		}
		for button := range form.Descendants() {
			a := attributesOf(button)
			if _, disabled := a["disabled"]; button.Data == "button" && !disabled && a["type"] != "button" {
				offers = append(offers, offer{action, a["name"], a["value"]})
			}
		}
	}
	return offers
}

func attributesOf(node *html.Node) map[string]string {
	attributes := map[string]string{}
	for _, a := range node.Attr {
		attributes[a.Key] = a.Val
	}
	return attributes
}

// A situation puts a new event in some state. "player" is in its first match, if it has one.
type situation func(people apptest.Players) *webtest.Event

func situations(t *testing.T) map[string]situation {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	entered := func(people apptest.Players, plan events.Plan) *webtest.Event {
		event, organiser := webtest.NewEvent(people["organiser"], plan), people["organiser"]
		for _, name := range []string{"player", "rival", "other"} {
			_, err := organiser.Site.Events.Entries.AddEntrant(t.Context(), organiser.Actor(), event.ID, entries.NewEntrant{Named: entries.Named{Username: name}})
			must(err)
		}
		return event
	}
	before := func(plan events.Plan) situation {
		return func(people apptest.Players) *webtest.Event { return entered(people, plan) }
	}
	during := func(plan events.Plan, then ...func(app.Events, *webtest.Event, apptest.Players)) situation {
		return func(people apptest.Players) *webtest.Event {
			event := entered(people, plan)
			service := event.Organiser.Site.Events
			if plan.CheckIn {
				must(service.Entries.CheckIn(t.Context(), people["player"].Actor(), event.ID))
				must(service.Entries.CheckIn(t.Context(), people["rival"].Actor(), event.ID))
			}
			event.Start()
			for _, step := range then {
				step(service, event, people)
			}
			return event
		}
	}
	leave := func(s app.Events, e *webtest.Event, people apptest.Players) {
		must(s.Entries.Leave(t.Context(), people["other"].Actor(), e.ID))
	}
	finish := func(s app.Events, e *webtest.Event, _ apptest.Players) {
		must(s.Desk.Finish(t.Context(), e.Organiser.Actor(), e.ID, ""))
	}
	pause := func(s app.Events, e *webtest.Event, _ apptest.Players) {
		must(s.Desk.Pause(t.Context(), e.Organiser.Actor(), e.ID, ""))
	}
	propose := func(s app.Events, e *webtest.Event, people apptest.Players) {
		must(s.League.ProposeTime(t.Context(), people["rival"].Actor(), e.Open()[0].MatchID, s.Reading.DB.Estimate().Wall.Time().Add(time.Hour)))
	}
	wait := func(hours time.Duration) func(app.Events, *webtest.Event, apptest.Players) {
		return func(_ app.Events, e *webtest.Event, _ apptest.Players) {
			e.Organiser.Site.Advance(hours * time.Hour)
		}
	}
	league := events.Plan{Format: tournament.Swiss, Rounds: 2, DaysPerRound: 1}
	return map[string]situation{
		"by invitation":   before(events.Plan{Format: tournament.RoundRobin, ByInvitation: true, CheckIn: true}),
		"for the strong":  before(events.Plan{Format: tournament.RoundRobin, MinRating: 2000}),
		"full":            before(events.Plan{Format: tournament.RoundRobin, MaxEntrants: 3}),
		"missed check-in": during(events.Plan{Format: tournament.Swiss, Rounds: 2, ByInvitation: true, CheckIn: true}),
		"no place left":   during(events.Plan{Format: tournament.Swiss, Rounds: 1, CheckIn: true}),
		"knockout":        during(events.Plan{Format: tournament.SingleElimination, CheckIn: true, OverTheBoard: true}),
		"arena paused":    during(events.Plan{Format: tournament.Arena}, leave, pause),
		"arena closing":   during(events.Plan{Format: tournament.Arena}, leave, finish),
		"league proposed": during(league, propose),
		"league paused":   during(league, propose, pause, wait(2)),
		"league overdue":  during(league, propose, wait(25)),
		"league finished": during(league, finish),
	}
}

// Each button is pressed in an event of its own, since it changes the event.
func TestEveryActThatAPageOffersIsAllowed(t *testing.T) {
	for name := range situations(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site, situate := apptest.New(t, apptest.FakeTime), situations(t)[name]
			people := site.RegisterAll("organiser", "player", "rival", "other", "outsider")
			pressed := 0
			for _, reader := range []string{"organiser", "player", "other", "outsider"} {
				visitor, event := webtest.As(people[reader]), situate(people)
				for _, place := range []string{"", "/entrants/other", "/entrants/player/byes", "/desk", "/desk/settings", "match"} {
					for i := 0; ; i++ {
						page := visitor.Get(addressIn(t, event, place))
						offers := slices.DeleteFunc(offersOf(t, page), func(o offer) bool { return strings.Contains(o.action, "/chat") })
						if i >= len(offers) {
							break
						}
						press(t, page, offers[i], site, reader)
						pressed++
						// Refused if the button has ended the event, which is all that is wanted.
						_ = site.Events.Desk.Cancel(t.Context(), event.Organiser.Actor(), event.ID, "")
						event = situate(people)
					}
				}
			}
			if pressed == 0 {
				t.Fatal("nothing was offered")
			}
		})
	}
}

// addressIn gives a page of the event. The address of the first carries any invitation code.
func addressIn(t *testing.T, event *webtest.Event, place string) string {
	if open := event.Open(); place == "match" && len(open) > 0 {
		return "/matches/" + open[0].MatchID
	}
	if place != "" {
		return event.Path + place
	}
	view, err := event.Organiser.Site.Events.Reading.Get(t.Context(), event.Organiser.Actor(), event.ID)
	if err != nil {
		t.Fatal(err)
	}
	return event.Path + "?code=" + view.InvitationCode
}

func press(t *testing.T, page *webtest.Page, o offer, site *apptest.Site, reader string) {
	t.Helper()
	act := o.action[strings.LastIndex(o.action, "/"):]
	typed := map[string][]string{
		"/announce": {"text", "Lunch"}, "/organisers": {"username", "rival"}, "/forbid": {"first", "player", "second", "rival"},
		"/propose-time": {"time", site.DB.Estimate().Wall.Time().Add(time.Hour).Format("2006-01-02T15:04")},
	}[act]
	if o.name != "" {
		typed = append(typed, o.name, o.value)
	}
	if answer := page.Submit(o.action, typed...); answer.Status != http.StatusOK {
		t.Errorf("%s is offered %s %s on %s, which answers %d", reader, act, o.value, page.Path, answer.Status)
	}
}

func TestWhoeverCannotEnterIsToldWhy(t *testing.T) {
	site := apptest.New(t)
	people := site.RegisterAll("organiser", "player", "rival", "other", "outsider")
	all, outsider := situations(t), webtest.As(people["outsider"])
	outsider.Get(all["for the strong"](people).Path).Says("Your rating is 1500, and this tournament is for 2000")
	webtest.Stranger(site).Get(all["full"](people).Path).Says("Every place is taken").Lacks("Log in to enter")
	webtest.Stranger(site).Get(all["no place left"](people).Path).Lacks("you can still join")
	webtest.As(people["other"]).Get(all["missed check-in"](people).Path).Lacks("Invitation code").Submit("/enter").Says("You are in this")
	webtest.As(people["organiser"]).Get(all["by invitation"](people).Path).Submit("/enter").Says("You are entered")
}

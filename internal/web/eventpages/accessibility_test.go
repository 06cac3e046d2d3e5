package eventpages_test

import (
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

// open returns a phone, on which the pages are at their narrowest, and its owner.
func open(t *testing.T) (*browsertest.Page, *apptest.Client) {
	organiser := apptest.New(t, apptest.FakeTime).Register("organiser")
	return webtest.Browser(organiser).Phone().Language("it"), organiser
}

func audit(p *browsertest.Page, event *webtest.Event, pages ...string) {
	for _, page := range pages {
		p.Go(event.Path + page).Audit()
	}
}

func TestBeforeTheDraw(t *testing.T) {
	p, organiser := open(t)
	plan := events.Plan{Format: tournament.GroupsKnockout, OverTheBoard: true, CheckIn: true, ByInvitation: true, Description: "A test."}
	event := webtest.NewEvent(organiser, plan).Guests(3)
	audit(p, event, "", "/desk", "/desk/entrants", "/desk/seeds", "/desk/settings")
	p.Go("/tournaments").Audit()

	p.Go("/tournaments/new").Fill("#name", " ")
	p.Follow("#save") // A refused form has every part unfolded.
	p.Audit()
	p.Go(event.Path+"/desk/roster").Fill("#roster", "name,rating\nGood,1\nBad,x")
	p.Follow("#roster-form .button")
	p.Audit()
}

func TestInARoom(t *testing.T) {
	p, organiser := open(t)
	event := webtest.NewEvent(organiser, events.Plan{Format: tournament.GroupsKnockout, OverTheBoard: true})
	first := event.Guests(7).Enter(organiser).Start().Open()[0]
	event.PlayRounds(4)
	audit(p, event, "/bracket", "/standings?working=1", "/crosstable", "/rounds", "/entrants", "/entrants/organiser", "/desk", "/projector")
	p.Go(event.Desk(first)).Audit()
	p.Click(`#result [value="second"]`)
	p.Follow("#result .button")
	p.Audit()
	audit(p, event.PlayRounds(1), "", "/log")
}

func TestOnline(t *testing.T) {
	p, organiser := open(t)
	one, two := organiser.Site.Register("tester-one"), organiser.Site.Register("tester-two")
	live := webtest.NewEvent(organiser, events.Plan{Format: tournament.Swiss, Rounds: 2}).Enter(one, two).Start()
	audit(p, live, "", "/boards", "/crosstable")
	p.Go(live.Desk(live.Open()[0])).Audit()

	league := webtest.NewEvent(organiser, events.Plan{Format: tournament.RoundRobin, DaysPerRound: 7}).Enter(organiser, one).Start()
	p.Go("/matches/" + league.Open()[0].MatchID).Audit()
}

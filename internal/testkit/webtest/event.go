package webtest

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/tournament"
)

// Event is a tournament that a test sets up through the service, to look at its pages.
type Event struct {
	ID, Path  string
	Organiser *apptest.Client
}

// NewEvent creates a tournament.
func NewEvent(organiser *apptest.Client, plan events.Plan) *Event {
	site := organiser.Site
	site.T.Helper()
	plan.Name = cmp.Or(plan.Name, "Test Cup")
	created, err := site.Events.Plans.Create(site.T.Context(), organiser.Actor(), plan)
	e := &Event{ID: created.ID, Path: "/tournaments/" + created.ID, Organiser: organiser}
	return e.check(err)
}

func (e *Event) check(err error) *Event {
	e.Organiser.Site.T.Helper()
	if err != nil {
		e.Organiser.Site.T.Fatal(err)
	}
	return e
}

// Guests enters "Guest 1" to "Guest N", whose ratings seed them in that order.
func (e *Event) Guests(count int) *Event {
	site := e.Organiser.Site
	site.T.Helper()
	roster := []string{"name,club,rating"}
	for i := 1; i <= count; i++ {
		roster = append(roster, fmt.Sprintf("Guest %d,Test Club %d,%d", i, 1+i%3, 1000+count-i))
	}
	return e.check(site.Events.Rosters.ImportRoster(site.T.Context(), e.Organiser.Actor(), e.ID, []byte(strings.Join(roster, "\n"))))
}

// Enter enters accounts.
func (e *Event) Enter(entrants ...*apptest.Client) *Event {
	site := e.Organiser.Site
	site.T.Helper()
	for _, entrant := range entrants {
		_, err := site.Events.Entries.Enter(site.T.Context(), entrant.Actor(), e.ID, "")
		e.check(err)
	}
	return e
}

// Start makes the draw.
func (e *Event) Start() *Event {
	site := e.Organiser.Site
	site.T.Helper()
	return e.check(site.Events.Plans.Start(site.T.Context(), e.Organiser.Actor(), e.ID))
}

// Open returns the matches without a result.
func (e *Event) Open() []events.Pairing {
	site := e.Organiser.Site
	site.T.Helper()
	open := site.Event(e.ID).Boards()
	return open
}

// Set types in a result.
func (e *Event) Set(p events.Pairing, result desk.ResultInput) *Event {
	site := e.Organiser.Site
	site.T.Helper()
	return e.check(site.Events.Desk.SetResult(site.T.Context(), e.Organiser.Actor(), e.ID, p.MatchID, result))
}

// PlayRounds gives every open match to the player named first, so many times or until none is left.
func (e *Event) PlayRounds(rounds int) *Event {
	e.Organiser.Site.T.Helper()
	for range rounds {
		if site := e.Organiser.Site; site.Event(e.ID).RollRound() > 0 {
			e.check(site.Events.Desk.Release(site.T.Context(), e.Organiser.Actor(), e.ID))
		}
		for _, p := range e.Open() {
			e.Set(p, desk.ResultInput{Outcome: tournament.FirstWins})
		}
	}
	return e
}

// Desk is the address of a match at the desk.
func (e *Event) Desk(p events.Pairing) string { return e.Path + "/desk/matches/" + p.MatchID }

// InRoom is the plan of an event held over the board.
func InRoom(format tournament.Format) events.Plan {
	plan := events.Plan{Format: format, OverTheBoard: true, ManualRounds: format.Traits().Attendance}
	if format == tournament.Swiss || format.Traits().Attendance {
		plan.Rounds = 3
	}
	return plan
}

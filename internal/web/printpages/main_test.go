package printpages_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// twoGames is the plan of an open in a room: two games a round, on one drawn opening.
func twoGames(format tournament.Format) events.Plan {
	plan := webtest.InRoom(format)
	plan.Rules.Openings, plan.Rules.MaxGames, plan.SharedOpening = []string{"A"}, new(2), true
	plan.Hall = events.Hall{Venue: "Test Hall, 1 Test Street", Arbiters: []string{"Test Chief", "Test Deputy"}, RateOfPlay: "25 moves in an hour"}
	return plan
}

// withRoster makes an event whose entrants are the lines "name;club;category", seeded in that order.
func withRoster(organiser *apptest.Client, plan events.Plan, lines ...string) *webtest.Event {
	e, site := webtest.NewEvent(organiser, plan), organiser.Site
	site.T.Helper()
	var roster strings.Builder
	roster.WriteString("rating;name;club;category\n")
	for i, line := range lines {
		fmt.Fprintf(&roster, "%d;%s\n", 2000-i, line)
	}
	if err := site.Events.Rosters.ImportRoster(site.T.Context(), organiser.Actor(), e.ID, []byte(roster.String())); err != nil {
		site.T.Fatal(err)
	}
	return e
}

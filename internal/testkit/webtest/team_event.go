package webtest

import (
	"fmt"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/teams"
)

// Teams enters "Team A", "Team B" and so on, seeded in that order, with so many guests each: "Player A1", "Player A2"…
func (e *Event) Teams(count, size int) *Event {
	e.Organiser.Site.T.Helper()
	for i := range count {
		in := teams.TeamInput{Name: fmt.Sprintf("Team %c", 'A'+i)}
		for place := 1; place <= size; place++ {
			in.Players = append(in.Players, teams.TeamPlayer{Name: fmt.Sprintf("Player %c%d", 'A'+i, place), Rating: 2000 - 10*i})
		}
		e.AddTeam(in)
	}
	return e
}

// AddTeam enters one.
func (e *Event) AddTeam(in teams.TeamInput) events.Team {
	site := e.Organiser.Site
	site.T.Helper()
	team, err := site.Events.Teams.Add(site.T.Context(), e.Organiser.Actor(), e.ID, in)
	e.check(err)
	return team
}

package events_test

import (
	"fmt"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/teams"
	"github.com/damiera/damiera/internal/testkit/dbtest/migrated"
	"github.com/damiera/damiera/tournament"
)

// runTeams starts a Swiss of 9 rounds among teams that have two reserves, and gives so many rounds random results.
func (h *hall) runTeams(field, boards, rounds int) string {
	plan := events.Plan{Name: "Test cup", Format: tournament.Swiss, Rounds: 9, OverTheBoard: true, TeamPlan: events.TeamPlan{Boards: boards}}
	created, err := h.Events.Plans.Create(h.t.Context(), h.organiser, plan)
	h.check(err)
	for i := range field {
		in := teams.TeamInput{Name: fmt.Sprint("Test team ", i+1), CaptainNumber: 1}
		for _, account := range h.accounts(boards + 2) {
			in.Players = append(in.Players, teams.TeamPlayer{Username: account.Handle})
		}
		_, err := h.Events.Teams.Add(h.t.Context(), h.organiser, created.ID, in)
		h.check(err)
	}
	h.check(h.Events.Plans.Start(h.t.Context(), h.organiser, created.ID))
	for range rounds {
		h.decide(created.ID, field*boards)
	}
	return created.ID
}

func TestQueriesOfTeamPagesDoNotGrowWithTheField(t *testing.T) {
	h := openHall(t, migrated.SQLite(t))
	small, large := h.runTeams(10, 2, 1), h.runTeams(16, 4, 1)
	for _, page := range []string{"", "/standings?working=1", "/rounds", "/entrants", "/projector", "/board-tables", "/encounters/"} {
		queries := func(id string) int {
			path := "/tournaments/" + id + page
			if page == "/encounters/" {
				path += h.Event(id).Encounters()[0].ID
			}
			h.Events.States.Forget()
			return h.fetch(path)
		}
		if few, many := queries(small), queries(large); few == 0 || many != few {
			t.Errorf("%s: %d queries for 10 teams on 2 boards, %d for 16 on 4", page, few, many)
		}
	}
}

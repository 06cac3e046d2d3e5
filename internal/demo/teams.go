package demo

import (
	"context"
	"fmt"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/prizes"
	"github.com/damiera/damiera/tournament"
)

const (
	teamNames = "North South East West Centre Islands"
	// A team has a reserve.
	teamBoards, teamPlayers = 4, 5
	teamRoundsPlayed        = 3
)

// playTeamLeague leaves a league of six clubs with its fourth round's results for a visitor to type.
func (c *club) playTeamLeague(ctx context.Context) error {
	plan := events.Plan{Format: tournament.RoundRobin, OverTheBoard: true, ClubID: c.id, TeamPlan: events.TeamPlan{Boards: teamBoards}}
	id, err := c.create(ctx, plan, "Demo team league", "Six made-up clubs on four boards. As "+Organiser+", type this round's results at the desk.")
	if err != nil {
		return err
	}
	if err := c.Events.Rosters.ImportRoster(ctx, c.organiser, id, c.teamRoster()); err != nil {
		return err
	}
	offered := []prizes.Prize{{Name: "Demo cup"}}
	for board := 1; board <= teamBoards; board++ {
		offered = append(offered, prizes.Prize{Name: "Demo medal", Board: board})
	}
	if err := c.Events.Prizes.Set(ctx, c.organiser, id, prizes.PrizeTerms{Prizes: offered}); err != nil {
		return err
	}
	err = c.Events.Plans.Start(ctx, c.organiser, id)
	for round := 0; round < teamRoundsPlayed && err == nil; round++ {
		err = c.typeResults(ctx, id)
	}
	return err
}

func (c *club) teamRoster() []byte {
	lines := []string{"Team,Name,Rating,Captain"}
	for team := range strings.FieldsSeq(teamNames) {
		for i, name := range strings.Fields(memberNames)[:teamPlayers] {
			lines = append(lines, fmt.Sprintf("Demo %s,%s %s,%d,%t", team, team, name, 1900-100*i-c.luck.IntN(100), i == 0))
		}
	}
	return []byte(strings.Join(lines, "\n"))
}

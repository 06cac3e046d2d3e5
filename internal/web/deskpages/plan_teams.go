package deskpages

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/team"
)

// teamChooser names the teams' choice of tie-breaks, as a format's name does the others.
const teamChooser = "teams"

func newTeamChooser(v *ui.Visit, plan events.Plan) tieBreakChooser {
	chooser := tieBreakChooser{
		Name: teamChooser, ForTeams: true, Usual: team.DefaultTieBreaks(),
		Formats: formatsWhere(func(f tournament.Format) bool { return team.Plays(f) && !f.Traits().Eliminates() }),
	}
	if plan.Boards > 0 {
		chooser.Chosen = slices.DeleteFunc(slices.Clone(plan.TieBreaks), func(t tournament.TieBreak) bool { return t == team.BoardPoints })
	}
	return chooser.offering(v, team.TieBreaks())
}

// readTeams reads the form's part for teams. Ticking it hides what is only for individuals, so that is dropped.
func readTeams(f *ui.Form, plan *events.Plan) {
	if !f.Checked("teams") {
		plan.DropsTeams = true
		return
	}
	plan.TeamPlan = events.TeamPlan{
		// Zero would mean no teams at all, and pass unnoticed.
		Boards:     cmp.Or(f.Number("boards", 0), -1),
		FixedOrder: f.Checked("fixed_order"), LineUpMinutes: f.Number("line_up_minutes", 0),
		BoardPoints: &tournament.Points{Win: f.Decimal("board_win", 2), Draw: f.Decimal("board_draw", 1), Loss: f.Decimal("board_loss", 0)},
	}
	plan.CountGames = f.Checked("board_games")
	plan.TieBreaks = nil
	if !plan.Format.Traits().Eliminates() {
		plan.TieBreaks = readTieBreaks(f, teamChooser, len(team.TieBreaks()))
	}
	plan.LongerMatches, plan.Applications, plan.ClubRanking = nil, new(false), new(0)
	plan.WaitingList, plan.ByInvitation, plan.SeedByClubRating = false, false, false
	plan.MinRating, plan.MaxRating = 0, 0
	plan.Requirements = &players.Requirements{PeopleOnly: plan.Required().PeopleOnly}
}

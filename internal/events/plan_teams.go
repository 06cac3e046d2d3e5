package events

import (
	"cmp"
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/team"
)

// Limits of an event between teams.
const (
	MaxTeams         = 400
	MaxTeamPlayers   = 40
	MaxLineUpMinutes = 7 * 24 * 60
)

// TeamPlan is the part of a plan that makes it an event between teams.
type TeamPlan struct {
	Boards        int                `json:"boards,omitempty" doc:"2 to 20 makes it a team event. An update without it keeps it, and the next three."`
	BoardPoints   *tournament.Points `json:"board_points,omitempty" doc:"What a board scores: 2-1-0 by default. An encounter scores points."`
	FixedOrder    bool               `json:"fixed_order,omitempty" doc:"Line-ups must keep the order of their team's list."`
	LineUpMinutes int                `json:"line_up_minutes,omitempty" doc:"How long an encounter waits for line-ups, up to a week. By default it does not."`
	// DropsTeams makes an update without Boards turn the event into one between individuals.
	DropsTeams bool `json:"-"`
}

// KeepingTeams fills in, from a stored plan, the teams that an update says nothing of.
func (p Plan) KeepingTeams(stored Plan) Plan {
	if p.Boards == 0 && !p.DropsTeams {
		p.TeamPlan = stored.TeamPlan
	}
	return p
}

// HasTeams reports whether the entrants are teams.
func (t Terms) HasTeams() bool { return t.Plan.Boards > 0 }

// RefuseTeams refuses, in a team event, an act that is for individual entrants.
func (t Terms) RefuseTeams() error {
	if t.HasTeams() {
		return fault.Conflict("teams_only")
	}
	return nil
}

// TeamRules are the rules of the event's encounters.
func (t Terms) TeamRules() team.Rules {
	rules := team.Rules{Boards: t.Plan.Boards, Points: tournament.Points{Win: 2, Draw: 1}, FixedOrder: t.Plan.FixedOrder}
	if t.Plan.BoardPoints != nil {
		rules.Points = *t.Plan.BoardPoints
	}
	if t.Plan.CountGames {
		rules.CountedGames = t.scoredRules().MaxGames
	}
	return rules
}

// LineUpTime is how long an encounter waits for its line-ups.
func (t Terms) LineUpTime() time.Duration { return time.Duration(t.Plan.LineUpMinutes) * time.Minute }

func (p Plan) checkTeams() error {
	if p.Boards == 0 {
		return firstOf("needs_boards",
			choice{"board_points", p.BoardPoints != nil}, choice{"fixed_order", p.FixedOrder}, choice{"line_up_minutes", p.LineUpMinutes != 0})
	}
	err := cmp.Or(
		fault.CheckRange("boards", p.Boards, team.MinBoards, team.MaxBoards),
		fault.CheckRange("line_up_minutes", p.LineUpMinutes, 0, MaxLineUpMinutes),
		checkOptional("max_entrants", p.MaxEntrants, 2, MaxTeams))
	if err == nil && !team.Plays(p.Format) {
		return fault.Invalid("format", "format_not_for_teams")
	}
	return cmp.Or(err, firstOf("not_for_teams",
		choice{"longer_matches", len(p.LongerMatches) > 0}, choice{"applications", p.TakesApplications()},
		choice{"waiting_list", p.WaitingList}, choice{"by_invitation", p.ByInvitation},
		choice{"min_rating", p.MinRating != 0}, choice{"max_rating", p.MaxRating != 0},
		choice{"requirements.min_rated_games", p.Required().MinRatedGames != 0},
		choice{"requirements.min_account_days", p.Required().MinAccountDays != 0},
		choice{"seed_by_club_rating", p.SeedByClubRating}))
}

// A choice is whether a plan uses a field.
type choice struct {
	field string
	made  bool
}

// firstOf refuses the first of some choices that was made.
func firstOf(code string, choices ...choice) error {
	for _, c := range choices {
		if c.made {
			return fault.Invalid(c.field, code, "Field", c.field)
		}
	}
	return nil
}

// teamSettings checks what the boards score, and gives a format's settings the tie-breaks of teams.
func (t Terms) teamSettings(settings tournament.Settings) (tournament.Settings, error) {
	rules := t.TeamRules()
	_, err := tournament.Settings{Format: tournament.RoundRobin, Points: rules.Points}.Normalise()
	if err != nil || rules.Points == (tournament.Points{}) {
		refusal := fault.From(SettingFault(&tournament.SettingError{Setting: "points"}))
		refusal.Field = "board_points"
		return settings, refusal
	}
	var usable bool
	if settings.TieBreaks, usable = team.Ranking(t.Plan.Format, t.Plan.TieBreaks); !usable {
		refusal := fault.Invalid("tie_breaks", "bad_setting")
		refusal.Key = "error.team_tie_breaks"
		return settings, refusal
	}
	return settings, nil
}

package rosters

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/roster"
)

// byTeam returns the indexes of each team's rows in board order, with the teams in the order of the file.
func byTeam(rows []lists.RosterRow) (all [][]int) {
	at := map[string]int{}
	for i, row := range rows {
		if row.Team == "" {
			continue
		}
		if _, known := at[row.Team]; !known {
			at[row.Team], all = len(all), append(all, nil)
		}
		all[at[row.Team]] = append(all[at[row.Team]], i)
	}
	for _, team := range all {
		slices.SortStableFunc(team, func(a, b int) int { return rows[a].Membership.Compare(rows[b].Membership) })
	}
	return all
}

// checkTeams gives each row its order, and refuses the teams for which the event has no room. It returns how many there are.
func checkTeams(s *state.State, cards map[string]*players.Card, rows []lists.RosterRow) int {
	entered, free := map[string]bool{}, s.Capacity()-s.PlacesTaken()
	for _, entry := range s.EntriesIn(storage.EntryEntered) {
		entered[roster.TeamKey(cards[entry.PlayerID].Name)] = true
	}
	teams := byTeam(rows)
	for number, team := range teams {
		for place, i := range team {
			row := &rows[i]
			switch row.Order = place + 1; {
			case entered[roster.TeamKey(row.Team)]:
				row.RefuseTeam("team_entered")
			case number >= free:
				row.RefuseTeam("no_place")
			case place >= events.MaxTeamPlayers:
				row.RefuseTeam("team_too_large")
			}
		}
	}
	for i := range rows {
		if rows[i].Team == "" {
			rows[i].Refuse("teams_only") // A festival's roster is read without teams.
		}
	}
	return len(teams)
}

// teamsOf gathers the enrolments of some rows in their teams. A team has the club that its players share.
func teamsOf(rows []lists.RosterRow, enrolments []entries.Enrolment) (teams []entries.WholeTeam) {
	for _, indexes := range byTeam(rows) {
		team, mixed := entries.WholeTeam{Name: rows[indexes[0]].Team}, false
		for _, i := range indexes {
			if team.Members = append(team.Members, enrolments[i]); rows[i].Captain {
				team.Captain = enrolments[i].Player
			}
			team.Club = cmp.Or(team.Club, rows[i].Club)
			mixed = mixed || rows[i].Club != "" && words.Key(rows[i].Club) != words.Key(team.Club)
		}
		if mixed {
			team.Club = ""
		}
		teams = append(teams, team)
	}
	return teams
}

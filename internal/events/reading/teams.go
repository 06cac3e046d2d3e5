package reading

import (
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/team"
)

// readCaptains names them apart from the entrants, since a captain need not play.
func (snap *Snapshot) readCaptains(r storage.Reader) (err error) {
	var captainIDs []string
	for _, entry := range snap.Entries {
		if entry.CaptainID != "" {
			captainIDs = append(captainIDs, entry.CaptainID)
		}
	}
	if len(captainIDs) > 0 {
		snap.captains, err = players.Cards(r, captainIDs...)
	}
	return err
}

// Teams lists them in the order of EntryList.
func (snap *Snapshot) Teams() []events.Team {
	teams := []events.Team{}
	if snap.HasTeams() {
		for _, entry := range snap.EntryList() {
			teams = append(teams, snap.teamView(snap.Entry(entry.Participant.ID)))
		}
	}
	return teams
}

// Team returns the one with a handle.
func (snap *Snapshot) Team(handle string) (events.Team, error) {
	entry, err := snap.EntryByHandle(handle)
	if err != nil || !snap.IsTeam(entry) {
		return events.Team{}, fault.NotFound("team")
	}
	return snap.teamView(entry), nil
}

func (snap *Snapshot) teamView(entry *storage.Entry) events.Team {
	view := events.Team{Entry: snap.entryView(entry), Players: []events.Entry{}}
	members := snap.Members(entry.PlayerID)
	for _, member := range members {
		view.Players = append(view.Players, snap.entryView(member))
	}
	if captain, has := snap.captains[entry.CaptainID]; has {
		view.Captain = &captain
	}
	view.TeamID = state.TeamMark(view.Participant.Name, entry, members)
	return view
}

// addTeams completes the view of an encounter, or of one of its boards.
func (snap *Snapshot) addTeams(view *events.Pairing, p *storage.Pairing) {
	if !state.IsTeamBoard(p) {
		if view.SeveralGames = false; !p.Voided && p.SecondID != "" && !state.AwaitsLineUps(p) {
			first, second := snap.TeamScores().Points(view.Slot, p.FirstID)
			view.BoardPoints = []float64{first, second}
		}
		return
	}
	encounter := snap.ByMatch()[p.EncounterID]
	view.EncounterID, view.TeamBoard, view.Decider = p.EncounterID, p.TeamBoard, snap.IsDecider(p)
	view.Teams = []players.Card{*snap.Cards[encounter.FirstID], *snap.Cards[encounter.SecondID]}
	if snap.Swaps(p.TeamBoard) {
		view.Teams[0], view.Teams[1] = view.Teams[1], view.Teams[0]
	}
	if view.Decider {
		view.SeveralGames = snap.Rules.Wins > 1 || snap.Rules.MaxGames > 1
	}
}

func (snap *Snapshot) addBoardPoints(view *events.Standing, row tournament.Standing) {
	scores, total := snap.TeamScores(), 0.0
	view.ByBoard = scores.ByBoard(row)
	for _, points := range view.ByBoard {
		total += points
	}
	view.BoardPoints = &total
	for i, result := range view.Results {
		if result.Opponent != nil {
			own, against := scores.Points(result.Slot, row.Entrant.ID)
			view.Results[i].BoardPoints = []float64{own, against}
		}
	}
}

// BoardTables ranks the players of each board.
func (snap *Snapshot) BoardTables() []events.BoardTable {
	tables := []events.BoardTable{}
	for i, rows := range snap.boardRows() {
		table := events.BoardTable{Board: i + 1, Rows: make([]events.BoardStanding, len(rows))}
		for at, row := range rows {
			table.Rows[at] = events.BoardStanding{
				Rank: row.Rank, Entry: snap.entryView(snap.Entry(row.Player)),
				Points: row.Points, Played: row.Played(), Won: row.Won, Drawn: row.Drawn, Lost: row.Lost,
			}
		}
		tables = append(tables, table)
	}
	return tables
}

func (snap *Snapshot) boardRows() [][]team.BoardRow {
	struck := map[string]bool{}
	for _, entry := range snap.Entries {
		if entry.Departure == tournament.ExitStruck {
			struck[entry.PlayerID] = true
		}
	}
	return snap.TeamScores().BoardTables(struck)
}

// MemberStanding is what a team's player has scored on all boards, with the rank of their team.
func (snap *Snapshot) MemberStanding(member *storage.Entry) events.Standing {
	view := events.Standing{Entry: snap.entryView(member)}
	for _, row := range snap.Ranking() {
		if row.Entrant.ID == member.TeamID && snap.Started() {
			view.Rank = row.Rank
		}
	}
	for _, rows := range snap.boardRows() {
		for _, row := range rows {
			if row.Player == member.PlayerID {
				view.Points += row.Points
				view.Won, view.Drawn, view.Lost = view.Won+row.Won, view.Drawn+row.Drawn, view.Lost+row.Lost
			}
		}
	}
	return view
}

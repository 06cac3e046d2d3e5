package printpages

import (
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/ui"
)

// encounterSheet is an encounter with a line for each board, whether or not its players are known yet.
type encounterSheet struct {
	events.TeamEncounter
	Pairing events.Pairing
	Lines   []boardLine
	// Squads are the two teams.
	Squads []events.Team
}

// boardLine has the first team's side first.
type boardLine struct {
	events.EncounterBoard
	// Colours are empty for a deciding match.
	Colours [2]string
}

func (e printable) encounterSheet(p events.Pairing) encounterSheet {
	sheet := encounterSheet{TeamEncounter: e.Snapshot.EncounterOf(p), Pairing: p}
	for _, board := range sheet.Boards {
		sheet.Lines = append(sheet.Lines, boardLine{EncounterBoard: board})
	}
	for number := len(sheet.Lines) + 1; number <= e.Plan.Boards; number++ {
		sheet.Lines = append(sheet.Lines, boardLine{EncounterBoard: events.EncounterBoard{Number: number}})
	}
	colours := e.colours()
	for i := range e.Plan.Boards {
		sheet.Lines[i].Colours = colours
		slices.Reverse(colours[:])
	}
	return sheet
}

// printEncounters makes a page that has a sheet, or one for each team, for every encounter of a round.
func printEncounters(page string) handler {
	return func(v *ui.Visit, e printable) error {
		round, err := askedRound(v, e)
		if err != nil {
			return err
		}
		played := slices.DeleteFunc(round.Pairings, func(p events.Pairing) bool { return p.Second == nil || !e.Snapshot.HasTeams() })
		sheets, teams := make([]encounterSheet, len(played)), map[string]events.Team{}
		for _, team := range e.Snapshot.Teams() {
			team.Players = slices.DeleteFunc(team.Players, func(player events.Entry) bool { return !state.InTeam(e.Snapshot.Entry(player.Participant.ID)) })
			teams[team.Participant.ID] = team
		}
		for i, p := range played {
			sheets[i] = e.encounterSheet(p)
			sheets[i].Squads = []events.Team{teams[p.First.ID], teams[p.Second.ID]}
		}
		list, err := paging.Slice(paging.Request{Limit: paging.MaxLimit, Cursor: v.QueryParam("cursor")}, sheets)
		if err != nil {
			return err
		}
		return v.Render(page, struct {
			printable
			Sheets paging.List[encounterSheet]
		}{e, list})
	}
}

func printBoardTables(v *ui.Visit, e printable) error { return v.Render("print_board_tables", e) }

// matchesOf returns a round's pairings of people: in a team event, the boards at which two sit.
func (e printable) matchesOf(round events.Round) (matches []events.Pairing) {
	if !e.Snapshot.HasTeams() {
		return round.Pairings
	}
	for _, p := range round.Pairings {
		for _, board := range e.Snapshot.EncounterOf(p).Boards {
			if !slices.Contains(board.Players, nil) {
				matches = append(matches, board.Pairing)
			}
		}
	}
	return matches
}

// unseated returns the teams' pairings that have no boards: byes, and those whose line-ups are still to come.
func (e printable) unseated(round events.Round) []events.Pairing {
	return slices.DeleteFunc(slices.Clone(round.Pairings), func(p events.Pairing) bool {
		return !e.Snapshot.HasTeams() || len(e.Snapshot.EncounterOf(p).Boards) > 0
	})
}

// clubOf is what stands beside a name: the club, or the team of a team's player.
func (e printable) clubOf(playerID string) string {
	if entry := e.Snapshot.Entry(playerID); entry.State != storage.EntryMember {
		return entry.Club
	}
	return e.Snapshot.Cards[e.Snapshot.TeamOf(playerID)].Name
}

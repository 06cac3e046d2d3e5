package deskpages

import (
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/teams"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

type deskEncounterPage struct {
	eventpages.EncounterPage
	// OpenBoards and Reserves are the choices of a substitution. There are none once the encounter is over.
	OpenBoards, Reserves []ui.Option
	Sides                []encounterSide
	Absences             []ui.Option
}

// Seen names the boards as the page shows them.
func (page deskEncounterPage) Seen() string { return strings.Join(page.Encounter.Matches, "-") }

type encounterSide struct {
	Team  players.Card
	Seats eventpages.SeatChoice
}

func deskEncounter(v *ui.Visit, e eventpages.EventPage, id string) error {
	encounter, err := eventpages.ReadEncounter(v, e, id)
	if err != nil {
		return err
	}
	page, p := deskEncounterPage{EncounterPage: encounter}, encounter.Line.Pairing
	if p.Second != nil {
		page.Absences = ui.Options("second_forfeit", p.First.Name, "first_forfeit", p.Second.Name, tournament.BothLose, v.T("team.absent.both"))
	}
	if p.Forfeit {
		page.Absences = append(page.Absences, ui.Option{Value: string(events.NotPlayed), Label: v.T("team.absent.neither")})
	}
	if e.Running() && !p.Status.Over() && len(encounter.Pairings) == e.Plan.Boards {
		if err := page.offerSubstitutions(v); err != nil {
			return err
		}
	}
	return v.Render("desk_encounter", page)
}

func (page *deskEncounterPage) offerSubstitutions(v *ui.Visit) error {
	nameOf := func(player *players.Card) string {
		if player == nil {
			return v.T("team.nobody")
		}
		return player.Name
	}
	var seated [2][]*players.Card
	for _, board := range page.Encounter.Boards {
		seated[0], seated[1] = append(seated[0], board.Players[0]), append(seated[1], board.Players[1])
		if board.Pairing.Outcome == "" || board.Pairing.Forfeit {
			label := v.T("team.board", "Number", board.Number) + ": " + nameOf(board.Players[0]) + " – " + nameOf(board.Players[1])
			page.OpenBoards = append(page.OpenBoards, ui.Option{Value: strconv.Itoa(board.Number), Label: label})
		}
	}
	for side, handle := range page.Encounter.Teams {
		team, err := page.Snapshot.Team(handle)
		if err != nil {
			return err
		}
		seats := eventpages.SeatsOf(v, page.EventPage, team, seated[side])
		page.Sides = append(page.Sides, encounterSide{team.Participant, seats})
		for _, player := range team.Players {
			if eventpages.InTeam(page.EventPage, player) && !slices.Contains(seats.Seated, player.Player) {
				page.Reserves = append(page.Reserves, ui.Option{Value: player.Player, Label: player.Participant.Name + " (" + team.Participant.Name + ")"})
			}
		}
	}
	return nil
}

func seatEncounter(v *ui.Visit, id, encounterID string) error {
	return v.App.Events.Teams.Seat(v.Ctx, v.Viewer, id, encounterID)
}

func substitute(v *ui.Visit, id, encounterID string) error {
	in := teams.Substitution{Board: v.Form.Number("board", 0), Player: v.Form.Text("player"), Reason: v.Form.Text("reason")}
	if v.Form.Err != nil {
		return v.Form.Err
	}
	return v.App.Events.Teams.Substitute(v.Ctx, v.Viewer, id, encounterID, in)
}

func reseat(v *ui.Visit, id, encounterID string) error {
	in := teams.Reseating{Team: v.Form.Text("team"), Players: eventpages.ReadSeats(v.Form), Reason: v.Form.Text("reason")}
	if v.Form.Checked("boards") {
		in.Seen = strings.Split(v.Form.Text("boards"), "-")
	}
	return v.App.Events.Teams.Reseat(v.Ctx, v.Viewer, id, encounterID, in)
}

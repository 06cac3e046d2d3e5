package eventpages

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/teams"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/web/ui"
)

var showLineUp = ui.SignedIn(InEvent("entrants", lineUpForm))

// SeatChoice is a choice of player for each of a team's boards.
type SeatChoice struct {
	// Seated has a handle for each board, or nothing for an empty one.
	Seated  []string
	Options []ui.Option
}

// SeatsOf offers a team's players, and any others who are seated, for its boards.
func SeatsOf(v *ui.Visit, e EventPage, team events.Team, seated []*players.Card) SeatChoice {
	choice := SeatChoice{Seated: make([]string, len(seated))}
	for i, player := range seated {
		if player != nil {
			choice.Seated[i] = player.Username
		}
	}
	for i, player := range team.Players {
		if InTeam(e, player) || slices.Contains(choice.Seated, player.Player) {
			choice.Options = append(choice.Options, ui.Option{Value: player.Player, Label: fmt.Sprintf("%d. %s", i+1, player.Participant.Name)})
		}
	}
	choice.Options = append(choice.Options, ui.Option{Label: v.T("team.line_up.empty")})
	return choice
}

// ReadSeats returns the handles that were chosen, from board 1.
func ReadSeats(f *ui.Form) (handles []string) {
	for board := 1; f.Values.Has("board_" + strconv.Itoa(board)); board++ {
		handles = append(handles, f.Text("board_"+strconv.Itoa(board)))
	}
	return handles
}

type lineUpPage struct {
	EventPage
	Team    events.Team
	LineUps []events.LineUp
	// Chosen is nil if the round that was asked for takes no line-up.
	Chosen *events.LineUp
	Seats  SeatChoice
}

func lineUpForm(v *ui.Visit, e EventPage) (err error) {
	page := lineUpPage{EventPage: e}
	if page.Team, err = e.Snapshot.Team(v.Param("handle")); err != nil {
		return err
	}
	if page.LineUps, err = v.App.Events.Teams.LineUps(v.Ctx, v.Viewer, e.ID, page.Team.Player); err != nil {
		return err
	}
	round := v.Form.Text("round")
	asked := func(lineUp events.LineUp) bool { return round == "" || round == strconv.Itoa(lineUp.Round) }
	if at := slices.IndexFunc(page.LineUps, asked); at >= 0 {
		page.Chosen = &page.LineUps[at]
		page.Seats = SeatsOf(v, e, page.Team, page.Chosen.Players)
	}
	return v.Render("team_line_up", page)
}

func giveLineUp(v *ui.Visit, e EventPage) error {
	var in teams.LineUpInput
	if !v.Form.Checked("usual") {
		in.Players = ReadSeats(v.Form)
	}
	round, handle := v.Form.Number("round", -1), v.Param("handle")
	if err := v.App.Events.Teams.SetLineUp(v.Ctx, v.Viewer, e.ID, handle, round, in); err != nil {
		return v.Refuse(err, showLineUp)
	}
	return v.Done(events.TeamPath(e.ID, handle)+"?round="+strconv.Itoa(round), "team.done.line_up")
}

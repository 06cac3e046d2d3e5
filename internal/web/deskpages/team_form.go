package deskpages

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/teams"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/rosterform"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament/roster"
)

const (
	clubsOffered = 12
	placePrefix  = "place_"
	lastPlace    = 99
)

var showTeamForm = atDesk("entrants", func(v *ui.Visit, e eventpages.EventPage) error {
	page, err := readTeamForm(v, e)
	if err != nil {
		return err
	}
	return v.Render("desk_team", page)
})

// teamForm enters a team, or changes one.
type teamForm struct {
	eventpages.EventPage
	// Team is nil for a new one.
	Team  *events.Team
	Input teams.TeamInput
	// Rows are the team's players, and then the members of Club who could join them.
	Rows   []teamRow
	Club   *clubs.ClubSummary
	Clubs  []clubs.ClubSummary
	Search string
}

type teamRow struct {
	Player, Name, Mark string
	Place              int
}

// Here is the form's own address.
func (page teamForm) Here() string {
	if page.Team == nil {
		return page.Path + "/desk/teams/new"
	}
	return page.Path + "/desk/teams/" + page.Team.Player
}

func readTeamForm(v *ui.Visit, e eventpages.EventPage) (page teamForm, err error) {
	page = teamForm{EventPage: e, Search: v.Form.Text("q")}
	if !e.HasTeams() {
		return page, fault.Conflict("not_a_team_event")
	}
	if handle := v.Param("handle"); handle != "" {
		team, err := e.Snapshot.Team(handle)
		if err != nil {
			return page, err
		}
		page.fillFrom(team)
	}
	if page.Clubs, err = offeredClubs(v, e, page.Search); err != nil || v.Form.Text("from") == "" {
		return page, err
	}
	club, err := v.App.Clubs.Summary(v.Ctx, v.Form.Text("from"))
	if err != nil {
		return page, err
	}
	page.Club, page.Input.Name, page.Input.Club = &club, cmp.Or(page.Input.Name, club.Name), cmp.Or(page.Input.Club, club.Name)
	members, err := v.App.Events.Teams.Candidates(v.Ctx, v.Viewer, e.ID, club.ID)
	for _, member := range members {
		page.Rows = append(page.Rows, teamRow{Player: member.Player, Name: member.Name(), Mark: member.Mark()})
	}
	return page, err
}

func (page *teamForm) fillFrom(team events.Team) {
	page.Team, page.Input = &team, teams.TeamInput{Name: team.Participant.Name, Club: team.Club}
	if team.Captain != nil {
		if page.Input.Captain = team.Captain.Name; team.Captain.Kind == storage.Account {
			page.Input.Captain = "@" + team.Captain.Username
		}
	}
	for i, player := range team.Players {
		if eventpages.InTeam(page.EventPage, player) {
			page.Rows = append(page.Rows, teamRow{Player: player.Player, Name: player.Participant.Name, Place: i + 1})
		}
	}
}

// offeredClubs are those that fit a search, or else the event's own and those that the reader runs.
func offeredClubs(v *ui.Visit, e eventpages.EventPage, search string) ([]clubs.ClubSummary, error) {
	if search != "" {
		found, err := v.App.Clubs.List(v.Ctx, v.Viewer, clubs.ListQuery{Search: search, Request: paging.Request{Limit: clubsOffered}})
		return found.Items, err
	}
	offered, err := v.App.Clubs.RunBy(v.Ctx, v.Viewer)
	if err != nil || e.ClubID == "" || slices.ContainsFunc(offered, func(club clubs.ClubSummary) bool { return club.ID == e.ClubID }) {
		return offered, err
	}
	own, err := v.App.Clubs.Summary(v.Ctx, e.ClubID)
	return slices.Insert(offered, 0, own), err
}

func saveTeam(v *ui.Visit, e eventpages.EventPage) error {
	page, err := readTeamForm(v, e)
	if err != nil {
		return err
	}
	numbered := numberedPlayers(v.Form)
	typed, marked := rosterform.TypedTeam(v.Form, "players", e.OverTheBoard)
	in := teams.TeamInput{
		Name: v.Form.Text("name"), Club: v.Form.Text("club"), TeamID: v.Form.Text("team_id"), Reason: v.Form.Text("reason"),
		Players: append(numbered, typed...),
	}
	if marked > 0 {
		in.CaptainNumber = len(numbered) + marked
	} else {
		page.readCaptain(&in, v.Form.Text("captain"))
	}
	notice := "team.done.added"
	switch {
	case v.Form.Err != nil:
		err = v.Form.Err
	case page.Team == nil:
		_, err = v.App.Events.Teams.Add(v.Ctx, v.Viewer, e.ID, in)
	default:
		notice = "team.done.changed"
		_, err = v.App.Events.Teams.Update(v.Ctx, v.Viewer, e.ID, page.Team.Player, in)
	}
	if err != nil {
		return v.Refuse(err, showTeamForm)
	}
	return v.Done(e.Path+"/desk/entrants", notice, "Name", in.Name)
}

// numberedPlayers are those whose boxes hold a number, in its order.
func numberedPlayers(f *ui.Form) (listed []teams.TeamPlayer) {
	byPlace := map[int]string{}
	for _, field := range slices.Sorted(maps.Keys(f.Values)) {
		handle, isBox := strings.CutPrefix(field, placePrefix)
		if !isBox || f.Text(field) == "" {
			continue
		}
		place := f.Number(field, 0)
		if err := fault.CheckRange(field, place, 1, lastPlace); err != nil {
			f.Reject(err)
		} else if byPlace[place] != "" {
			f.Reject(fault.Invalid(field, "team_place_twice", "Number", place))
		}
		byPlace[place] = handle
	}
	for _, place := range slices.Sorted(maps.Keys(byPlace)) {
		listed = append(listed, teams.TeamPlayer{Username: byPlace[place]})
	}
	return listed
}

// readCaptain takes the name of one of the players, and anything else for a username.
func (page teamForm) readCaptain(in *teams.TeamInput, typed string) {
	if page.Team != nil && page.Team.Captain != nil && typed == page.Input.Captain {
		in.Captain = page.Team.Captain.Username // A namesake must not take over.
		return
	}
	if in.Captain = strings.TrimPrefix(typed, "@"); in.Captain != typed || typed == "" {
		return
	}
	names := make(map[string]string, len(page.Rows))
	for _, row := range page.Rows {
		names[row.Player] = row.Name
	}
	named := func(p teams.TeamPlayer) bool {
		return roster.NameKey(cmp.Or(p.Name, names[p.Username])) == roster.NameKey(typed)
	}
	if at := slices.IndexFunc(in.Players, named); at >= 0 {
		in.Captain, in.CaptainNumber = "", at+1
	}
}

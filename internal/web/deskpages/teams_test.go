package deskpages_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/events/teams"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/team"
)

func teamsInRoom(format tournament.Format, boards int) events.Plan {
	plan := webtest.InRoom(format)
	plan.Boards = boards
	return plan
}

func squadOf(team events.Team) string {
	var names []string
	for _, player := range team.Players {
		names = append(names, player.Participant.Name)
	}
	return strings.Join(names, ", ")
}

func TestThePlanFormMakesATeamEventAndUnmakesIt(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	organiser := webtest.As(site.Register("organiser"))
	form := func(format string, pairs ...string) *webtest.Page {
		typed := append([]string{"name", "League", "format", format, "venue", "room", "teams", "on"}, pairs...)
		return organiser.Get("/tournaments/new").Submit("/tournaments/new", typed...)
	}
	form("swiss", "boards", "21").Want(http.StatusUnprocessableEntity, "from 2 to 20")
	form("swiss", "boards", "").Want(http.StatusUnprocessableEntity, "from 2 to 20")
	form("keizer").Want(http.StatusUnprocessableEntity, "Teams play a round robin")

	// What the tick hides does not stand in the way.
	page := form("round_robin", "boards", "6", "board_win", "3", "fixed_order", "on", "line_up_minutes", "15", "tie_break_teams_1", "higher_boards",
		"waiting_list", "on", "min_rating", "1200", "club_ranking", "3", "tie_break_round_robin_1", "lot")
	page.Says("6 boards", "For each board: 3 for a win", "must keep their team’s order", "Board points, Higher boards", "0 teams")
	id := strings.TrimPrefix(page.Path, "/tournaments/")
	before := site.Event(id).Plan
	organiser.Get(page.Path+"/edit").Submit("/edit", "name", "League").Says("6 boards")
	after := site.Event(id).Plan
	if *after.BoardPoints != *before.BoardPoints || !after.FixedOrder || after.LineUpMinutes != 15 ||
		!slices.Equal(after.TieBreaks, []tournament.TieBreak{team.HigherBoards}) {
		t.Errorf("saving the form unchanged gave %+v, %v", after.TeamPlan, after.TieBreaks)
	}
	organiser.Get(page.Path+"/edit").Submit("/edit", "teams", "").Says("0 entrants").Lacks("6 boards")
	organiser.Get(page.Path+"/desk/teams/new").Want(http.StatusConflict, "not a team event")
}

func TestATeamIsTypedAndEdited(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	event := webtest.NewEvent(site.Register("organiser"), teamsInRoom(tournament.RoundRobin, 2))
	site.Register("anna")
	organiser := webtest.As(event.Organiser)
	add := func(pairs ...string) *webtest.Page {
		return organiser.Get(event.Path+"/desk/teams/new").Submit("/teams/new", pairs...)
	}
	add("name", "Aosta").Want(http.StatusUnprocessableEntity, "from 1 to 40 players")
	add("name", "Aosta", "players", "Guest One\n@nobody").Want(http.StatusUnprocessableEntity, "Player 2: nobody has the username “nobody”", "Guest One")
	add("name", "Aosta", "players", "Guest One", "captain", "Guest Nine").Want(http.StatusUnprocessableEntity, "“Guest Nine” cannot be the captain")
	add("name", "<b>Aosta</b>", "players", "1. Guest One\r\n\r\n2)\tGuest\tTwo \r\n- @anna\r\n", "captain", "guest two").
		Says("<b>Aosta</b>", "Guest One, Guest Two, anna")
	add("name", "Bari", "players", "@anna").Want(http.StatusConflict, "is in another team")

	entered := site.Event(event.ID).Teams()[0]
	here, box := event.Path+"/desk/teams/"+entered.Player, func(i int) string { return "place_" + entered.Players[i].Player }
	stale := organiser.Get(here)
	organiser.Get(here).Submit(here, box(0), "2").Want(http.StatusUnprocessableEntity, "Two players have the number 2")
	organiser.Get(here).Submit(here, box(0), "first").Want(http.StatusUnprocessableEntity, "whole number")
	organiser.Get(here).Submit(here, "name", "Aosta", box(0), "7", box(2), "", "players", "Guest Three").Says("Guest Two, Guest One, Guest Three")
	stale.Submit(here, "club", "Elsewhere").Want(http.StatusConflict, "Someone has changed the team")
	organiser.Get(event.Path+"/entrants/"+entered.Player).Says("Captain: Guest Two", "Guest Three reserve")
}

func TestATeamIsChosenAmongTheMembersWhomTheOrganiserMayEnter(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	event := webtest.NewEvent(site.Register("organiser"), teamsInRoom(tournament.RoundRobin, 2))
	own, members := event.Organiser.NewClub("Dama Aosta", "Member One", "Member Two", "Member Three")
	other, _ := site.Register("officer").NewClub("Dama Bari", "Kept Elsewhere")
	organiser, here := webtest.As(event.Organiser), event.Path+"/desk/teams/new"

	organiser.Get(here).Says("Dama Aosta").Lacks("Dama Bari")
	organiser.Get(here + "?q=bari").Says("Dama Bari")
	organiser.Get(here + "?from=" + other).Says("officer").Lacks("Kept Elsewhere")
	organiser.Get(here+"?from="+own).Submit(here, "place_"+members[2], "1", "place_"+members[0], "2", "captain", "Member One").Says("Dama Aosta")
	first := site.Event(event.ID).Teams()[0]
	if squadOf(first) != "Member Three, Member One" || first.Club != "Dama Aosta" || first.Captain.Username != members[0] {
		t.Errorf("entered %+v", first)
	}
	second := organiser.Get(here + "?from=" + own).Says("Member Two").Lacks("Member One")
	second = second.Submit(here, "place_"+members[1], "1").Want(http.StatusConflict, "already called “Dama Aosta”", "Member Two")
	second.Submit(here, "name", "Dama Aosta B").Says("2 teams", "Member Two")
}

func TestACaptainsLineUpIsCheckedAndHiddenUntilTheBoardsAreSet(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	plan := teamsInRoom(tournament.RoundRobin, 2)
	plan.FixedOrder, plan.LineUpMinutes = true, 30
	event := webtest.NewEvent(site.Register("organiser"), plan)
	captain, rival := webtest.As(site.Register("captain")), webtest.As(site.Register("rival"))
	own := event.AddTeam(teams.TeamInput{Name: "Aosta", Captain: "captain", Players: []teams.TeamPlayer{{Name: "One"}, {Name: "Two"}, {Name: "Reserve"}}})
	event.AddTeam(teams.TeamInput{Name: "Bari", Captain: "rival", Players: []teams.TeamPlayer{{Username: "rival"}}})
	event.Start()
	here, encounter := events.TeamPath(event.ID, own.Player), site.Event(event.ID).Encounters()[0]
	give := func(first, second int) *webtest.Page {
		return captain.Get(here).Submit("/line-up", "board_1", own.Players[first].Player, "board_2", own.Players[second].Player)
	}
	captain.Get(event.Path).Says("The line-up is due by", "Line-up of Aosta")
	rival.Get(here).Want(http.StatusForbidden, "Only the team’s captain")
	give(2, 0).Want(http.StatusUnprocessableEntity, "Board 2: One cannot sit below Reserve")
	give(0, 0).Want(http.StatusUnprocessableEntity, "One is on another board too")
	give(1, 2).Says("line-up given").Submit("/line-up", "usual", "on").Says("usual line-up")
	late := give(0, 2)
	captain.Get(event.Path).Lacks("The line-up is due by")
	public := events.EncounterPath(event.ID, encounter.ID)
	rival.Get(public).Says("Aosta: line-up given", "Bari: line-up awaited").Lacks("Reserve")

	atDesk := webtest.As(event.Organiser).Get(event.Path + "/desk/matches/" + encounter.ID).Submit("/seat")
	atDesk.Says("Reserve", "nobody", "1 board still to finish")
	late.Submit("/line-up").Want(http.StatusConflict, "No line-up can be given for that round")
	empty := site.Event(event.ID).Encounters()[0].Matches[1]
	for _, id := range []string{encounter.ID, empty} {
		if page := rival.Get("/matches/" + id).Says("Reserve"); page.Path != public {
			t.Errorf("the match %s leads to %s", id, page.Path)
		}
	}
}

func TestEvenBoardsAreTypedAsTheDeskShowsThem(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	plan := teamsInRoom(tournament.RoundRobin, 4)
	plan.CountGames = true
	event := webtest.NewEvent(site.Register("organiser"), plan).Teams(2, 4).Start()
	organiser, encounter := webtest.As(event.Organiser), site.Event(event.ID).Encounters()[0]
	page := organiser.Get(event.Path+"/desk").Says("4 results missing", "4–0 2–0", "3–1 1–0 ½")
	for board, outcome := range []string{"first 2 0 0", "first 1 0 1", "draw 0 0 2", "first_forfeit"} {
		page = page.Submit(encounter.Matches[board]+"/quick-result", "outcome", outcome)
	}
	for board, want := range [][]float64{{4, 0}, {3, 1}, {2, 2}, {4, 0}} {
		if got := site.Event(event.ID).Encounters()[0].Boards[board].Points; !slices.Equal(got, want) {
			t.Errorf("board %d scores %v, want %v", board+1, got, want)
		}
	}
	left, right := encounter.Boards[1].Players[0].Name, encounter.Boards[1].Players[1].Name
	organiser.Get(events.EncounterPath(event.ID, encounter.ID)).Says("13–3", "1.2 "+left+" 3–1 "+right+" Games won: 1–0, 1 game drawn")
}

func TestATeamsPlayerFindsTheirBoardAndReportsItsResult(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	event := webtest.NewEvent(site.Register("organiser"), teamsInRoom(tournament.RoundRobin, 2)).Teams(2, 3).Start()
	even := site.Event(event.ID).Encounters()[0].Boards[1].Pairing
	player, finder := webtest.Stranger(site), events.ShortPath(site.Event(event.ID).Row.ShortCode)
	player.Get(finder).Submit("/seat", "name", even.First.Name).Says("Table 1, board 2", "White", even.Second.Name)
	webtest.Stranger(site).Get(finder).Submit("/seat", "name", "Player A3").Says("You have no board")

	card := "/r/" + event.Organiser.Get(event.Path+"/board-cards").String("items.1.token")
	player.Get(card).Says("Table 1, board 2").Submit(card, "outcome", "first 1 0 0")
	// The board's first player is on the right at the desk.
	if page := webtest.As(event.Organiser).Get(event.Path + "/desk"); !strings.Contains(page.HTML, `reported" name="outcome" value="second"`) {
		t.Errorf("the report outlines another button: %s", page.Text)
	}
}

func TestAnArbiterReseatsATeamAndForfeitsAnAbsentOne(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	event := webtest.NewEvent(site.Register("organiser"), teamsInRoom(tournament.RoundRobin, 2)).Teams(4, 2).Start()
	organiser, encounter := webtest.As(event.Organiser), site.Event(event.ID).Encounters()[0]
	here, boards := event.Path+"/desk/matches/"+encounter.ID, encounter.Boards
	top, bottom, present := boards[0].Players[0], boards[1].Players[0], encounter.Participants[1].Name

	stale := organiser.Get(here)
	organiser.Get(here).Says("Neither team has a reserve").
		Submit("/line-up", "board_1", bottom.Username, "board_2", top.Username).Says("1.1 "+bottom.Name, "1.2 "+top.Name)
	stale.Submit("/line-up").Want(http.StatusConflict, "1.1 "+bottom.Name)
	organiser.Get(here).Submit("/result", "outcome", "second_forfeit")
	organiser.Get(here).Says("0–4", present+" wins by forfeit").Lacks("Substitution").
		Submit("/result", "outcome", "not_played").Submit("/result", "confirm", "on")
	organiser.Get(here).Says("0–0", "2 boards still to finish")
}

func TestABracketOfTeamsShowsWhatDecidedALevelEncounter(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	event := webtest.NewEvent(site.Register("organiser"), teamsInRoom(tournament.SingleElimination, 2)).Teams(4, 2).Start()
	organiser, encounters := webtest.As(event.Organiser), site.Event(event.ID).Encounters()
	for _, board := range encounters[0].Boards {
		event.Set(board.Pairing, desk.ResultInput{Outcome: tournament.FirstWins})
	}
	organiser.Get(event.Desk(encounters[1].Boards[0].Pairing)).Says("Drawn")
	for _, id := range encounters[1].Matches {
		organiser.Get(event.Path+"/desk").Says("2–0 1–1 0–2").Submit(id+"/quick-result", "outcome", "draw")
	}
	site.Settle()
	decider := site.Event(event.ID).Encounters()[1].Matches[2]
	organiser.Get(event.Path+"/desk").Says("1–0 0–1", "Deciding match").Submit(decider+"/quick-result", "outcome", "second")
	organiser.Get(event.Path+"/bracket").Says("2 boards", "on the higher boards", "by the deciding match")
}

func TestEveryPageOfATeamEventOpensInEveryFormat(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	owner, player := site.Register("organiser"), site.Register("player")
	organiser, member := webtest.As(owner), webtest.As(player)
	for _, format := range slices.DeleteFunc(tournament.Formats(), func(f tournament.Format) bool { return !team.Plays(f) }) {
		event := webtest.NewEvent(owner, teamsInRoom(format, 2)).Teams(4, 3)
		own := event.AddTeam(teams.TeamInput{Name: "Short", CaptainNumber: 1, Players: []teams.TeamPlayer{{Username: "player"}}})
		look := func() {
			paths := []string{
				"", "/projector", "/bracket", "/standings?working=1", "/crosstable", "/rounds", "/boards", "/board-tables", "/entrants", "/log",
				"/entrants/player", "/entrants/" + own.Player, "/teams/" + own.Player,
			}
			desks := []string{"/desk", "/desk/entrants", "/desk/seeds", "/desk/settings", "/edit", "/entrants/player", "/entrants/" + own.Player}
			if format.Traits().Byes {
				desks = append(desks, "/desk/amend", "/entrants/"+own.Player+"/byes")
			}
			for _, encounter := range site.Event(event.ID).Encounters() {
				if slices.Contains(encounter.Teams, own.Player) {
					paths = append(paths, "/encounters/"+encounter.ID)
					for _, id := range append(encounter.Matches, encounter.ID) {
						desks = append(desks, "/desk/matches/"+id)
					}
				}
			}
			for _, path := range paths {
				member.Get(event.Path + path).Says("Test Cup")
			}
			for _, path := range desks {
				organiser.Get(event.Path + path).Says("Test Cup")
			}
		}
		if format == tournament.RoundRobin {
			look()
		}
		event.Start().PlayRounds(2)
		look()
	}
}

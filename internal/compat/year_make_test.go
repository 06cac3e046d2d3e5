package compat_test

import (
	"encoding/json"
	"net/http"
	"time"

	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/tournament"
)

type JSON = apptest.JSON

// year is the part of a manifest about a club's people, seasons, halls and teams.
type year struct {
	// Reads has what the organiser was told, by path.
	Reads map[string]json.RawMessage `json:"reads"`
	// Hall and Teams are in play over the board, and Hall counts for Series. Open has an Application that waits.
	Hall        string `json:"hall"`
	Teams       string `json:"teams"`
	Series      string `json:"series"`
	Open        string `json:"open"`
	Application string `json:"application"`
	// BoardCard is the token of an open board of Hall, and Visitor a visitor's refresh token.
	BoardCard string `json:"board_card"`
	Visitor   string `json:"visitor"`
	Pupil     string `json:"pupil"`
}

// yearMaker fills a site as its organiser, and lists what to read of each thing.
type yearMaker struct {
	*apptest.Client
	year
	club    string
	members []string
	paths   []string
}

func fillYear(organiser *apptest.Client) *year {
	m := &yearMaker{Client: organiser, year: year{Reads: map[string]json.RawMessage{}}}
	m.club, m.members = m.NewClub("Test Club", "Test Àlpha", "Test Beta", "Test Gamma", "Test Delta")
	m.Do(http.MethodPatch, "/players/"+m.members[0], JSON{"card": "T-1", "category": "Senior", "birth_year": 1970, "rating": 1800}).OK()
	m.read("/clubs/"+m.club, "", "/members", "/ratings")
	m.read("/players/"+m.members[0], "", "/results", "/club-ratings")
	m.addSeason()
	m.addHall()
	m.addTeams()
	m.addComforts()
	m.Site.Settle()
	for _, path := range m.paths {
		m.Reads[path] = m.Get(path).OK().Body
	}
	return &m.year
}

func (m *yearMaker) read(path string, parts ...string) {
	for _, part := range parts {
		m.paths = append(m.paths, path+part)
	}
}

func (m *yearMaker) create(path string, body JSON) string {
	m.Site.T.Helper()
	return m.Post(path, body).Want(http.StatusCreated).String("id")
}

func (m *yearMaker) addSeason() {
	m.Series = m.create("/series", JSON{"name": "Test season", "club_id": m.club, "points_by_place": []int{10, 6, 3}, "best": 2})
	m.read("/series/"+m.Series, "", "/standings")
	m.read("/tournaments/"+m.Evening(JSON{"club_id": m.club, "series_id": m.Series}, m.members...), "", "/standings", "/matches")
	m.read("/tournaments/"+m.Evening(JSON{"club_id": m.club, "visibility": "private"}, m.members[:2]...), "", "/standings")
	first := time.Now().AddDate(1, 0, 0)
	schedule := "/schedules/" + m.create("/schedules", JSON{
		"plan":        JSON{"name": "Test Thursday", "format": "round_robin", "over_the_board": true, "club_id": m.club},
		"first_start": first.Format(time.DateOnly) + "T21:00", "time_zone": "Europe/Rome", "repeat": "weekly",
	})
	m.Do(http.MethodPut, schedule+"/dates/"+first.AddDate(0, 0, 7).Format(time.DateOnly), JSON{"skip": true}).OK()
	m.read(schedule, "", "/dates")
}

func (m *yearMaker) addHall() {
	m.Hall = m.InRoom(JSON{"format": "swiss", "rounds": 2, "club_id": m.club, "series_id": m.Series, "rules": JSON{"variant": "international"}}, m.members...)
	hall := "/tournaments/" + m.Hall
	m.Do(http.MethodPut, hall+"/prizes", JSON{"prizes": []JSON{{"name": "First", "amount": 50}, {"name": "Senior", "amount": 20, "category": "Senior"}}}).OK()
	m.SetResult(m.Hall, m.Site.Event(m.Hall).Boards()[0].MatchID, desk.ResultInput{Outcome: tournament.Drawn})
	m.BoardCard = m.Get(hall + "/board-cards").OK().String("items.0.token")
	m.Post("/board-cards/"+m.BoardCard+"/reports", JSON{"outcome": "first"}).Want(http.StatusNoContent)
	m.read(hall, "", "/standings", "/prizes", "/result-reports", "/board-cards", "/log")

	m.Open = m.create("/tournaments", JSON{"name": "Test open", "format": "swiss", "rounds": 3, "over_the_board": true, "applications": true})
	m.Application = m.Site.Stranger().Post("/tournaments/"+m.Open+"/applications", JSON{"name": "Test Applicant", "rating": 1500}).
		Want(http.StatusCreated).String("id")
	m.read("/tournaments/"+m.Open, "", "/applications")

	festival := "/festivals/" + m.create("/festivals", JSON{"name": "Test festival"})
	m.Post(festival+"/sections", JSON{"name": "Test section", "takes_rest": true}).Want(http.StatusCreated)
	m.read(festival, "")

	// Nothing more happens in this one, so nothing is ever sent to the receiver's address again.
	hooks := "/tournaments/" + m.create("/tournaments", JSON{"name": "Test hooked", "format": "round_robin"}) + "/webhooks"
	hook := "/" + m.create(hooks, JSON{"url": apptest.NewReceiver(m.Site.T).URL})
	m.Post(hooks+hook+"/test", nil).OK()
	m.read(hooks, "", hook+"/deliveries")
}

func (m *yearMaker) addTeams() {
	m.Teams = m.create("/tournaments", JSON{"name": "Test teams", "format": "round_robin", "boards": 2, "over_the_board": true})
	path := "/tournaments/" + m.Teams
	for _, name := range []string{"Test North", "Test South", "Test West"} {
		players := []JSON{{"name": name + " One"}, {"name": name + " Two"}, {"name": name + " Three"}}
		m.Post(path+"/teams", JSON{"name": name, "players": players}).Want(http.StatusCreated)
	}
	m.Post(path+"/start", nil).OK()
	m.SetResult(m.Teams, m.Site.Event(m.Teams).Boards()[0].MatchID, desk.ResultInput{Outcome: tournament.FirstWins})
	m.read(path, "/teams", "/encounters", "/standings")
}

func (m *yearMaker) addComforts() {
	school := m.create("/clubs", JSON{"name": "Test school"})
	m.year.Pupil = m.Client.Pupil(school, "Test Pupil").Username
	m.Visitor = m.Site.Stranger().Post("/sessions/visitor", nil).Want(http.StatusCreated).String("refresh_token")
	m.Site.Register("subscriber").Subscribe()
	m.Do(http.MethodPatch, "/me/notifications", JSON{"push": []string{}}).OK()
	m.Do(http.MethodPut, "/me/following/players/player-c", nil).Want(http.StatusNoContent)
	m.Do(http.MethodPut, "/me/following/clubs/"+m.club, nil).Want(http.StatusNoContent)
	m.Post("/puzzles/"+m.Get("/puzzles/daily").OK().String("id")+"/give-up", nil).OK()
	m.read("/clubs/"+school, "/pupils")
	m.read("/me", "/notifications", "/following/players", "/following/clubs", "/puzzle-ratings")
}

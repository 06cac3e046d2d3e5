package moderation_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

type JSON = apptest.JSON

func suspend(admin *apptest.Client, username string, suspension JSON) *apptest.Response {
	return admin.Do(http.MethodPut, "/admin/players/"+username+"/suspension", suspension)
}

func TestASuspensionCutsSocketsAndCanBeEnded(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		admin, program, bruno := site.Admin("admin"), site.Register("anna"), site.Register("bruno")
		anna, game := program.Login(), program.Challenge(bruno, JSON{})
		challenge := anna.Post("/challenges", JSON{}).Want(201).String("id")
		sockets := []*apptest.Socket{anna.Dial("me"), program.Dial("me")}
		if site.DB.Postgres() {
			sockets = append(sockets, anna.On(site.Twin()).Dial("me"))
		}
		for _, socket := range sockets {
			socket.Next()
		}
		suspend(admin, "admin", JSON{}).Refused(409, "is_admin")
		suspend(admin, "computer-1", JSON{}).Refused(404, "not_found")
		suspend(admin, "anna", JSON{"reason": "Insults"}).Want(204)
		for i, socket := range sockets {
			if status := socket.Closed(); status != 4401 {
				t.Errorf("socket %d closed with %d", i, status)
			}
		}
		program.Get("/me").Want(401)
		anna.Post("/sessions", JSON{"username": "anna", "password": apptest.Password}).Refused(403, "account_suspended")
		bruno.Post("/challenges/"+challenge+"/accept", nil).Refused(409, "challenge_closed")
		if site.Settle(); site.Game(game.ID).Status != "active" {
			t.Error("the game ended, though no withdrawal was asked for")
		}

		admin.Do(http.MethodDelete, "/admin/players/anna/suspension", nil).Want(204)
		program.Get("/me").OK()
		anna.Get("/me").Want(401)
		anna.Login().Get("/me").OK()
		log := admin.Get("/admin/log?player=anna").OK()
		if log.String("items.0.act") != "reinstate" || log.String("items.1.text") != "Insults" || log.String("items.1.admin.username") != "admin" {
			t.Errorf("%s", log.Body)
		}
	}, apptest.FakeTime)
}

func TestASuspensionCanWithdrawThePlayer(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		admin, anna, bruno := site.Admin("admin"), site.Register("anna"), site.Register("bruno")
		game := anna.Challenge(bruno, JSON{"wins": 3})
		event := admin.Tournament(JSON{"name": "Test", "format": "round_robin"}, anna, bruno)
		suspend(admin, "anna", JSON{"withdraw": true}).Want(204)
		site.Settle()
		match, tournament := bruno.Get("/matches/"+game.MatchID), bruno.Get("/tournaments/"+event)
		if match.String("winner") != "bruno" || tournament.String("status") != "finished" {
			t.Errorf("%s\n%s", match.Body, tournament.Body)
		}
	})
}

func TestARenamedAccountKeepsBothNames(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		admin, anna, bruno := site.Admin("admin"), site.Register("rude"), site.Register("bruno")
		game := anna.Challenge(bruno, JSON{})
		event := admin.Tournament(JSON{"name": "Test", "format": "round_robin"}, anna, bruno)
		players := apptest.Players{"rude": anna, "Anna": anna, "bruno": bruno}
		game = players.PlayFirst(game, 2)
		bruno.Get("/tournaments/" + event + "/standings").OK()
		rename := func(from, to string) *apptest.Response {
			return admin.Do(http.MethodPut, "/admin/players/"+from+"/username", JSON{"username": to})
		}
		rename("rude", "BRUNO").Refused(409, "username_taken")
		rename("rude", "deleted-1").Refused(422, "reserved_username")
		rename("rude", "Anna").Want(204)
		rename("bruno", "rude").Refused(409, "username_taken")
		site.Stranger().Post("/players", JSON{"username": "rude", "password": apptest.Password}).Refused(409, "username_taken")

		moved := players.Mover(game).Move(game, game.LegalMoves[0]).OK()
		for _, answer := range []*apptest.Response{
			moved, anna.Get("/me"), bruno.Get("/players/rude"), bruno.Get("/games/" + game.ID), bruno.Get("/tournaments/" + event + "/standings"),
		} {
			if body := string(answer.OK().Body); strings.Contains(body, "rude") || !strings.Contains(body, "Anna") {
				t.Errorf("the name has not changed in %.300s", body)
			}
		}
		if anna.Get("/me/agenda").String("notices.0.code") != "renamed" || admin.Get("/admin/players/anna").String("former_usernames.0") != "rude" {
			t.Error("the change left no trace")
		}
		rename("anna", "rude").Want(204)
	})
}

func TestAReportCarriesOnlyAChatWithThePlayerReported(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		admin, anna, bruno, carla := site.Admin("admin"), site.Register("anna"), site.Register("bruno"), site.Register("carla")
		match := anna.Challenge(bruno, JSON{}).MatchID
		anna.Post("/matches/"+match+"/chat", JSON{"text": "In confidence"}).Want(201)
		id := bruno.Post("/reports", JSON{"player": "anna", "match_id": match, "text": "Test"}).Want(201).String("id")
		// The first release stored such reports.
		if _, err := dbtest.Open(t, site.Config.Storage.Location).Exec("UPDATE reports SET subject_id = $1", carla.ID); err != nil {
			t.Fatal(err)
		}
		if report := admin.Get("/admin/reports/" + id).OK(); report.Len("chat") != 0 {
			t.Errorf("%s", report.Body)
		}
		bruno.Post("/reports", JSON{"player": "carla", "match_id": match, "text": "Test"}).Refused(422, "not_in_match")
	})
}

func TestAReportIsReadWithItsChatAndClosedOnce(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		admin, anna, bruno := site.Admin("admin"), site.Register("anna"), site.Register("bruno")
		match := anna.Challenge(bruno, JSON{}).MatchID
		anna.Post("/matches/"+match+"/chat", JSON{"text": "Rude words"}).Want(201)
		path := "/admin/reports/" + bruno.Post("/reports", JSON{"player": "anna", "match_id": match, "text": "See the chat"}).String("id")
		if report := admin.Get(path).OK(); report.String("chat.0.text") != "Rude words" || report.String("player.username") != "anna" {
			t.Errorf("%s", report.Body)
		}
		count := func(status string) int { return admin.Get("/admin/reports?status=" + status).OK().Len("items") }
		if count("open") != 1 || count("closed") != 0 {
			t.Error("the report is not open")
		}
		admin.Post(path+"/close", JSON{"resolution": "Warned"}).Want(204)
		admin.Post(path+"/close", JSON{}).Refused(409, "report_closed")
		if count("open") != 0 || count("closed") != 1 || admin.Get(path).String("resolution") != "Warned" {
			t.Error("the report is not closed")
		}
		if agenda := bruno.Get("/me/agenda"); agenda.String("notices.0.code") != "report_closed" {
			t.Errorf("%s", agenda.Body)
		}
	})
}

func TestRegistrationClosesAndOpens(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		admin, newcomer := site.Admin("admin"), JSON{"username": "anna", "password": apptest.Password}
		admin.Do(http.MethodPut, "/admin/registration", JSON{"open": false}).Want(204)
		site.Stranger().Post("/players", newcomer).Refused(403, "registration_closed")
		admin.Login().Do(http.MethodPut, "/admin/registration", JSON{"open": true}).Want(204)
		site.Stranger().Post("/players", newcomer).Want(201)
	})
}

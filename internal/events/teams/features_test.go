package teams_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/storage/backup"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

func TestWhatTeamsCannotUseIsRefused(t *testing.T) {
	c := newCup(newSite(t), JSON{"format": "swiss", "rounds": 1}, 2, 2)
	for field, value := range (JSON{"format": "arena", "boards": 21, "applications": true, "waiting_list": true, "tie_breaks": []string{"wins"}}) {
		plan := JSON{"name": "Test", "format": "round_robin", "boards": 2, "over_the_board": true, "max_entrants": 4}
		plan[field] = value
		refusal := c.Organiser.Post("/tournaments", plan).Want(http.StatusUnprocessableEntity)
		apptest.Expect(t, "field", refusal.String("field"), field)
	}
	c.account("Z").Post(c.Path+"/entries", nil).Refused(http.StatusConflict, "teams_only")
	c.Desk("/entrants", JSON{"name": "Alone"}).Refused(http.StatusConflict, "teams_only")
	c.Desk("/entrants", JSON{"username": c.handles["A"]}).Refused(http.StatusConflict, "teams_only")
	c.Desk("/teams", JSON{"name": "a", "players": []JSON{{"name": "Other"}}}).Refused(http.StatusConflict, "team_name_taken")
	says(t, c.Desk("/teams", JSON{"name": "C", "players": []JSON{{"username": c.handles["A2"]}}}).Refused(http.StatusConflict, "team_player_taken"), "A2")
	c.Organiser.Do(http.MethodPut, c.Path+"/entries/"+c.handles["A1"]+"/byes", JSON{"rounds": []int{1}}).Refused(http.StatusConflict, "whole_team_only")
	c.start().Organiser.Get(c.Path+"/export.trf").Refused(http.StatusConflict, "no_trf_for_teams")
	c.Desk("/matches/"+c.meeting("AB").ID+"/score-sheets", JSON{"outcome": "first", "moves": "22-18"}).Refused(http.StatusConflict, "encounter_has_boards")
}

func TestATeamThatMissedTheCheckInIsLetInLate(t *testing.T) {
	c := newCup(newSite(t), JSON{"over_the_board": false, "check_in": true}, 4, 2)
	for _, name := range []string{"A1", "B2"} {
		c.account(name).Post(c.Path+"/check-in", nil).OK()
	}
	c.Organiser.Do(http.MethodPatch, c.Path+"/entries/"+c.handles["C1"], JSON{"checked_in": true}).Refused(http.StatusConflict, "whole_team_only")
	c.Organiser.Do(http.MethodPatch, c.Path+"/entries/"+c.handles["C"], JSON{"checked_in": true}).OK()
	apptest.Expect(t, "status of D", c.start().Read("/teams/"+c.handles["D"]).String("status"), "absent")
	c.entrant("D", "reinstate").OK()
	apptest.Expect(t, "seats", c.seats("AD"), "A1-D1 D2-A2")
	c.addTeam("E", 2).Refused(http.StatusConflict, "no_place_for_latecomer")
	apptest.Expect(t, "teams", len(apptest.List[events.Team](c.Cup, "/teams")), 4)
}

func TestASwissTakesByesLatecomersAndAmendments(t *testing.T) {
	c := newCup(newSite(t), JSON{"format": "swiss", "rounds": 2, "over_the_board": false, "swiss": JSON{"top_seed_moves": "first"}}, 5, 2)
	c.account("E1").Do(http.MethodPut, c.Path+"/entries/"+c.handles["E"]+"/byes", JSON{"rounds": []int{1}}).OK()
	c.start().addTeam("F", 2).Want(http.StatusCreated)
	game := c.Game(c.Match(c.meeting("AC").Matches[1]).Games[0])
	c.account(apptest.Short(game.White)).Move(game, game.LegalMoves[0]).OK()
	apptest.Expect(t, "amendable, with the bye", c.Read("/amendable").Len("pairings"), 2)
	amend := func(first, second, resting string) *apptest.Response {
		return c.Desk("/amend", JSON{"boards": []JSON{{"first": c.handles[first], "second": c.handles[second]}, {"first": c.handles[resting]}}})
	}
	amend("A", "F", "C").Refused(http.StatusConflict, "board_begun")
	amend("B", "F", "D").OK()
	c.play("AC", "A=")
	c.play("BF", "FF")
	apptest.Expect(t, "table", c.Table(), "1:F=2/4 2:A=2/3 3:D=2/0 4:E=1/0 5:C=0/1 6:B=0/0")
}

func TestALeagueArrangesEachBoardAndEndsByItself(t *testing.T) {
	c := newCup(newSite(t), JSON{"over_the_board": false, "days_per_round": 7, "cycles": 2}, 2, 2).start()
	both := apptest.List[events.TeamEncounter](c.Cup, "/encounters")
	apptest.Expect(t, "boards of each round", fmt.Sprint(len(both[0].Matches), len(both[1].Matches)), "2 0")
	c.account("A1").Post("/matches/"+both[0].Matches[0]+"/proposal", JSON{"time": c.DB.Estimate().Wall.Time().Add(time.Hour)}).OK()
	c.lineUp(c.account("B1"), "B", 2, "B2 B1").OK()
	c.Advance(7 * events.Day)
	apptest.Expect(t, "seats of the return", c.seats("AB"), "B2-A1 A2-B1")
	c.Advance(8 * events.Day)
	apptest.Expect(t, "status", c.Status(), "finished")
	apptest.Expect(t, "table", c.Table(), "1:A=2/2 2:B=0/0")
}

func TestAnEventEndsEarlyOrIsCancelled(t *testing.T) {
	waiting := newCup(newSite(t), JSON{"line_up_minutes": 5}, 3, 2).start()
	waiting.Desk("/finish", JSON{}).OK()
	apptest.Expect(t, "status, if line-ups were awaited", waiting.Status(), "finished")

	playing := waiting.another(nil, 3, 2).start()
	playing.Desk("/finish", JSON{}).OK()
	playing.play("BC", "C=")
	apptest.Expect(t, "status, once the boards are over", playing.Status(), "finished")

	cancelled := waiting.another(JSON{"over_the_board": false}, 2, 2).start()
	cancelled.Desk("/cancel", JSON{}).OK()
	apptest.Expect(t, "open games", len(waiting.OpenGames(cancelled.ID)), 0)
}

func TestSchedulesAndFestivalsHoldTeamEvents(t *testing.T) {
	c := newCup(newSite(t), nil, 2, 2)
	c.Organiser.Post("/schedules", JSON{
		"plan":        JSON{"name": "Weekly", "format": "round_robin", "boards": 4},
		"first_start": "2030-03-02T18:00", "time_zone": "UTC", "repeat": "weekly",
	}).Want(http.StatusCreated)
	c.Settle()
	apptest.Expect(t, "boards of the scheduled event", c.Organiser.Get("/tournaments?q=Weekly").OK().Int("items.0.boards"), 4)

	festival := "/festivals/" + c.Organiser.Post("/festivals", JSON{"name": "Test"}).Want(http.StatusCreated).String("id")
	open := c.Organiser.Post(festival+"/sections", JSON{"name": "Open"}).Want(http.StatusCreated).String("sections.0.id")
	c.Organiser.Do(http.MethodPut, festival+"/sections/"+c.ID, JSON{"takes_rest": true}).OK()
	c.Organiser.Post(festival+"/moves", JSON{"player": c.handles["A1"], "from": c.ID, "to": open}).Refused(http.StatusConflict, "teams_stay_in_section")
	says(t, c.Organiser.Post(festival+"/roster", "name\nAlone\n").Want(http.StatusUnprocessableEntity), "Import its teams at its own desk")
}

// typesOf writes those of the messages since the last time.
func typesOf(receiver *apptest.Receiver) string {
	var types []string
	for _, call := range receiver.Take() {
		var message struct{ Type string }
		_ = json.Unmarshal(call.Body, &message) // A bad one has no type, which no test expects.
		types = append(types, message.Type)
	}
	return strings.Join(types, " ")
}

func TestReportsTheFeedAndWebhooksFollowTheBoards(t *testing.T) {
	c := newCup(newSite(t), nil, 2, 2)
	receiver := apptest.NewReceiver(t)
	c.Desk("/webhooks", JSON{"url": receiver.URL}).Want(http.StatusCreated)
	e, cards := c.start().meeting("AB"), c.Read("/board-cards")
	apptest.Expect(t, "cards", cards.Len("items"), 2)
	c.Stranger().Post("/board-cards/"+cards.String("items.0.token")+"/reports", JSON{"outcome": "first"}).Want(http.StatusNoContent)
	apptest.Expect(t, "confirming", c.Desk("/result-reports/"+c.Read("/result-reports").String("items.0.id")+"/confirm", nil).Status/100, 2)
	c.result(e, 2, "=").OK()
	c.Settle()
	apptest.Expect(t, "messages", typesOf(receiver), "round.published result.recorded result.recorded encounter.recorded tournament.finished")
	c.result(e, 2, "A").OK()
	c.Settle()
	calls := receiver.Take()
	for i, want := range []string{`"encounter_id":"` + e.ID + `","team_board":2`, `"board_points":[4,0]`} {
		if !bytes.Contains(calls[i].Body, []byte(want)) || !bytes.Contains(calls[i].Body, []byte(`.corrected"`)) {
			t.Errorf("a correction sends %s", calls[i].Body)
		}
	}
	feed := c.Stranger().Get("/results").OK()
	apptest.Expect(t, "feed", fmt.Sprint(feed.Len("items"), feed.String("items.0.match_id")), fmt.Sprint(3, e.Matches[0]))
}

func TestAClubRatesThePlayersAndNotTheirTeams(t *testing.T) {
	c := newCup(newSite(t), nil, 0, 0)
	club, members := c.Organiser.NewClub("Test club", "A1", "A2", "B1", "B2")
	c = c.another(JSON{"club_id": club}, 0, 0)
	for i, name := range []string{"A", "B"} {
		players := []JSON{{"username": members[2*i]}, {"username": members[2*i+1]}}
		c.handles[name] = c.Desk("/teams", JSON{"name": name, "players": players}).Want(http.StatusCreated).String("player")
	}
	c.start().play("AB", "A=")
	c.Settle()
	ratings := c.Organiser.Get("/clubs/" + club + "/ratings").OK()
	apptest.Expect(t, "ratings", fmt.Sprint(ratings.Len("items"), ratings.String("items.0.player")), fmt.Sprint(4, members[0]))
}

func TestPeopleAreMergedAndErasedInTheirTeams(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := newCup(site, JSON{"cycles": 2}, 2, 2)
		other := c.another(nil, 0, 0)
		other.addTeam("Z", 1).Want(http.StatusCreated)
		c.Organiser.Do(http.MethodPatch, "/players/"+c.handles["B1"], JSON{"name": "Testina Provetta"}).OK()
		team := JSON{"name": "Amici di Testina Provetta", "players": []JSON{{"username": c.handles["B1"]}, {"username": c.handles["B2"]}}}
		c.Organiser.Do(http.MethodPut, c.Path+"/teams/"+c.handles["B"], team).OK()
		c.start().lineUp(c.Organiser, "A", 2, "A2 A1").OK()

		merge := func(into string) *apptest.Response {
			return c.Organiser.Post("/players/"+c.handles["A1"]+"/merge", JSON{"into": into})
		}
		merge(c.handles["B2"]).Refused(http.StatusConflict, "merge_in_one_event")
		merge(other.handles["Z1"]).OK()
		apptest.Expect(t, "captain", c.Read("/teams/"+c.handles["A"]).String("captain.name"), "Z1")
		c.Organiser.Do(http.MethodDelete, "/players/"+c.handles["B1"], nil).Want(http.StatusNoContent)
		c.play("AB", "A=")
		apptest.Expect(t, "seats of the return", c.seats("AB"), "N.N.-A2 Z1-B2")
		site.Settle()
		for table, rows := range dbtest.Contents(t, site.Config.Storage.Location) {
			if strings.Contains(strings.ToLower(strings.Join(rows, " ")), "provetta") {
				t.Errorf("%s keeps the erased name", table)
			}
		}
	})
}

func TestADeletedAccountLeavesItsTeamPlaying(t *testing.T) {
	c := newCup(newSite(t), JSON{"over_the_board": false, "cycles": 2}, 2, 3).start()
	c.account("A1").Login().Post("/me/delete", JSON{"password": apptest.Password}).Want(http.StatusNoContent)
	c.Settle()
	apptest.Expect(t, "captain", c.Read("/teams/"+c.handles["A"]).Value("captain"), nil)
	c.resign("AB", 2, "B2")
	apptest.Expect(t, "seats of the return", c.seats("AB"), "B1-A2 A3-B2")
	apptest.Expect(t, "table", c.Table(), "1:B=1/2 2:A=1/2")
}

func TestAPrivateEventShowsItsTeamsOnlyToInsiders(t *testing.T) {
	c := newCup(newSite(t), JSON{"visibility": "private"}, 1, 2)
	captain, outsider := c.account("captain"), c.account("outsider")
	team := JSON{"name": "B", "captain": captain.Username, "players": []JSON{{"name": "B1"}}}
	c.handles["B"] = c.Desk("/teams", team).Want(http.StatusCreated).String("player")
	e := c.start().meeting("AB")
	for _, path := range []string{c.Path + "/teams", c.Path + "/teams/" + c.handles["B"], c.Path + "/encounters/" + e.ID, "/matches/" + e.ID} {
		captain.Get(path).OK()
		outsider.Get(path).Want(http.StatusNotFound)
	}
	for _, path := range []string{"", "/matches", "/results"} {
		outsider.Get("/players/" + c.handles["B"] + path).Want(http.StatusNotFound)
	}
	outsider.Post("/challenges", JSON{"opponent": c.handles["B"]}).Refused(http.StatusUnprocessableEntity, "unknown_player")
	for _, list := range []string{"blocks/", "following/players/"} {
		outsider.Do(http.MethodPut, "/me/"+list+c.handles["B"], nil).Want(http.StatusNotFound)
	}
}

func TestOnesDataAndOnesListHaveOnesTeamEvents(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := newCup(site, nil, 0, 0)
		team := JSON{"name": "A", "captain": c.account("captain").Username, "players": []JSON{{"username": c.account("member").Username}}}
		c.Desk("/teams", team).Want(http.StatusCreated)
		for part, account := range c.accounts {
			apptest.Expect(t, "entry", account.Get("/me/export").OK().String("tournaments.0.entry"), part)
			apptest.Expect(t, part+"'s event", account.Get("/tournaments?player="+account.Username).OK().String("items.0.id"), c.ID)
		}
	})
}

func TestARestoredBackupCarriesOn(t *testing.T) {
	site := newSite(t)
	c := newCup(site, JSON{"cycles": 2}, 2, 3).start()
	c.lineUp(c.Organiser, "A", 2, "- A3").OK()
	c.play("AB", "A")
	var file bytes.Buffer
	if _, err := backup.Write(t.Context(), site.Config.Storage.Location, &file); err != nil {
		t.Fatal(err)
	}
	dbtest.Each(t, func(t *testing.T, location string) {
		if _, err := backup.Restore(t.Context(), location, bytes.NewReader(file.Bytes())); err != nil {
			t.Fatal(err)
		}
		moved := *c
		moved.Site = apptest.Start(t, location, apptest.FakeTime)
		moved.Organiser = c.Organiser.On(moved.Site)
		moved.result(moved.meeting("AB"), 2, "=").OK()
		apptest.Expect(t, "seats of the return", moved.seats("AB"), "B1-A A3-B2")
	})
}

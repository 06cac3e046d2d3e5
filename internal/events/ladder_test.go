package events_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events/rollcall"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

func (c *cup) callRoll(body JSON) *apptest.Response {
	return c.Organiser.Do(http.MethodPut, c.Path+"/attendance", body)
}

// roll writes the roll as "name:attendance", with a star for someone who is not entered.
func (c *cup) roll() string {
	var texts []string
	for _, line := range apptest.As[rollcall.Roll](c.Organiser.Get(c.Path + "/attendance").OK()).People {
		texts = append(texts, map[bool]string{false: "*"}[line.Entered]+line.Participant.Name+":"+string(line.Attendance))
	}
	return apptest.Short(strings.Join(texts, " "))
}

func (c *cup) excuse(number int, rounds ...int) *apptest.Response {
	return c.player(number).Do(http.MethodPut, c.Path+"/entries/"+handle(number)+"/byes", JSON{"rounds": append([]int{}, rounds...)})
}

func TestALadderNeedsOnlyANameAndRunsToItsEnd(t *testing.T) {
	people := newCup(apptest.New(t), knockout, 0)
	for _, inRoom := range []bool{false, true} {
		c := people.another(JSON{"format": "keizer", "over_the_board": inRoom}, 2)
		c.Desk("/start", nil).OK()
		apptest.Expect(t, "the round waits", c.boards("active") == "", false)
		c.typeEveryResult()
		apptest.Expect(t, "status", c.Status(), "finished")
		apptest.Expect(t, "rounds", c.Read("").Int("round"), 30)
	}
}

func TestALadderIsPairedAmongThoseWhoCame(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		people := newCup(site, knockout, 0)
		club, members := people.Organiser.NewClub("Test club", "Member A", "Member B")
		c := people.another(JSON{"format": "keizer", "over_the_board": true, "manual_rounds": true, "club_id": club, "rounds": 2}, 4)
		c.Organiser.Get(c.Path+"/attendance").Refused(http.StatusConflict, "tournament_not_started")
		c.Desk("/start", nil).OK()
		seen := c.Organiser.Get(c.Path + "/attendance").OK().String("roll_id")
		apptest.Expect(t, "what an excuse earns", c.excuse(3, 1).OK().Value("rounds.0.points"), any(15.84))
		apptest.Expect(t, "roll", c.roll(), "1:present 2:present 3:excused 4:present *Member A:absent *Member B:absent *organiser:absent")

		c.callRoll(JSON{"present": []string{handle(1)}}).Refused(http.StatusUnprocessableEntity, "too_few_present")
		c.callRoll(JSON{"present": []string{members[0], "nobody"}}).Refused(http.StatusUnprocessableEntity, "not_on_roll")
		c.callRoll(JSON{"present": []string{handle(1), handle(1)}}).Refused(http.StatusUnprocessableEntity, "entrant_named_twice")
		call := JSON{"roll_id": seen, "present": []string{handle(1), handle(2), members[0]}}
		c.callRoll(call).OK()
		c.callRoll(call).Refused(http.StatusConflict, "roll_changed")
		apptest.Expect(t, "roll", c.roll(), "Member A:present 1:present 2:present 3:excused 4:absent *Member B:absent *organiser:absent")
		c.excuse(4, 1).Refused(http.StatusUnprocessableEntity, "round_already_paired")

		c.Desk("/draft/edits", JSON{"boards": []JSON{{"first": members[0], "second": handle(1)}, {"first": handle(2)}}}).OK()
		c.Desk("/release", nil).OK()
		c.Organiser.Get(c.Path+"/attendance").Refused(http.StatusConflict, "no_roll_due")
		c.Desk("/matches/"+c.matches("active")[0].ID+"/result", JSON{"outcome": "first"}).OK()
		apptest.Expect(t, "table", c.Table(), "1:Member A=97 2:2=81.83 3:3=63.84 4:1=47 5:4=46")
		table := c.Read("/standings")
		apptest.Expect(t, "own value and the opponent's", [2]int{table.Int("items.0.value"), table.Int("items.0.results.0.value")}, [2]int{50, 47})
		apptest.Expect(t, "excused", table.Value("items.2.results.0.excused"), any(true))
		apptest.Expect(t, "next roll", c.roll(), "Member A:absent 1:absent 2:absent 3:absent 4:absent *Member B:absent *organiser:absent")

		plan := c.Read("").Value("plan").(map[string]any)
		plan["rounds"] = 12
		apptest.Expect(t, "a longer season", c.Organiser.Do(http.MethodPut, c.Path, plan).OK().Int("settings.rounds"), 12)
		c.Desk("/finish", nil).OK()
		apptest.Expect(t, "champion", c.Read("").String("champion.name"), "Member A")
	})
}

func TestAnEveningThatEveryoneExcusedWaitsInARoomAndPassesOnline(t *testing.T) {
	people := newCup(apptest.New(t), knockout, 0)
	for inRoom, status := range map[bool]string{true: "active", false: "finished"} {
		c := people.another(JSON{"format": "keizer", "over_the_board": inRoom, "manual_rounds": inRoom, "rounds": 2}, 2)
		c.excuse(1, 1, 2).OK()
		c.Desk("/start", nil).OK()
		apptest.Expect(t, "status", c.Status(), status)
		c.typeEveryResult()
		apptest.Expect(t, "table", c.Table(), "1:2=117 2:1=81.34")
	}
}

func TestClubMatesAreKeptApartWhateverTheSpelling(t *testing.T) {
	people := newCup(apptest.New(t), knockout, 0)
	for format, rival := range map[string]int{"swiss": 3, "single_elimination": 4} {
		c := people.another(JSON{"format": format, "rounds": 2, "apart_rounds": 1}, 0)
		for number := 1; number <= 4; number++ {
			club := map[int]string{1: "Città Test", rival: "CITTA  test"}[number]
			c.Desk("/entrants", JSON{"username": c.player(number).Username, "club": club}).Want(http.StatusCreated)
		}
		c.Desk("/start", nil).OK()
		c.meeting(1, 7-rival)
	}
	for _, plan := range []JSON{{"format": "arena", "apart_rounds": 1}, {"format": "single_elimination", "apart_rounds": 10}} {
		plan["name"] = "Test"
		people.Organiser.Post("/tournaments", plan).Refused(http.StatusUnprocessableEntity, "bad_setting")
	}
}

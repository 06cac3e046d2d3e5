package events_test

import (
	"net/http"
	"testing"

	"github.com/damiera/damiera/internal/people/moderation"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestAddingAnEntrantWarnsOfWhatMayBeASlip(t *testing.T) {
	c := newCup(apptest.New(t), inARoom, 0)
	add := func(entrant JSON) *apptest.Response { return c.Desk("/entrants", entrant) }
	apptest.Expect(t, "warnings", add(JSON{"name": "Prova Uno"}).Want(http.StatusCreated).Len("warnings"), 0)
	for _, name := range []string{"Prova Uno", "uno  PROVA"} {
		add(JSON{"name": name, "tolerate": []string{}}).Refused(http.StatusConflict, "same_name")
	}
	add(JSON{"name": "Prova Uno", "tolerate": []string{"same_name"}}).Want(http.StatusCreated)
	apptest.Expect(t, "warning", add(JSON{"name": "Prova Uno"}).Want(http.StatusCreated).String("warnings.0"), "same_name")

	both := JSON{"name": "Prova Due", "username": c.player(1).Username, "tolerate": []string{}}
	add(both).Refused(http.StatusUnprocessableEntity, "name_unused")
	delete(both, "tolerate")
	apptest.Expect(t, "warning", add(both).Want(http.StatusCreated).String("warnings.0"), "name_unused")
	apptest.Expect(t, "entrants", c.Read("").Int("entrants"), 4)

	c = c.another(knockout, 0)
	add(JSON{"level": 1, "username": handle(1), "tolerate": []string{}}).Refused(http.StatusUnprocessableEntity, "username_unused")
}

func TestAnAbsenteeWhoIsAdmittedKeepsClubAndRating(t *testing.T) {
	c := newCup(apptest.New(t), JSON{"format": "swiss", "rounds": 2, "over_the_board": true, "check_in": true}, 2)
	late := c.Desk("/entrants", JSON{"name": "Prova Tardi", "club": "Test club", "rating": 1900}).Want(http.StatusCreated).String("player")
	for number := 1; number <= 2; number++ {
		c.Organiser.Do(http.MethodPatch, c.Path+"/entries/"+handle(number), JSON{"checked_in": true}).OK()
	}
	c.Desk("/start", nil).OK()
	admitted := c.Desk("/entrants", JSON{"username": late}).Want(http.StatusCreated)
	apptest.Expect(t, "club", admitted.String("club"), "Test club")
	apptest.Expect(t, "rating", admitted.Int("rating"), 1900)
}

func TestABreakIsLoggedWithItsReason(t *testing.T) {
	c := startCup(apptest.New(t), JSON{"format": "arena"}, 2)
	c.Organiser.Do(http.MethodPatch, c.Path+"/entries/"+handle(1), JSON{"paused": true, "reason": "Lunch"}).OK()
	apptest.Expect(t, "reason", c.Read("/log").String("items.0.text"), "Lunch")
}

func TestWithdrawingASuspendedAccountLogsTheBoardThatItForfeits(t *testing.T) {
	c := startCup(apptest.New(t), JSON{"format": "swiss", "rounds": 2}, 4)
	if err := c.Moderation.Suspend(t.Context(), moderation.Operator, handle(1), moderation.Suspension{}); err != nil {
		t.Fatal(err)
	}
	c.onBoard(1, 3, "add-time", JSON{"seconds": 60, "player": handle(1)}).OK()
	c.Organiser.Do(http.MethodPatch, c.Path+"/entries/"+handle(1), JSON{"club": "Test club"}).OK()
	apptest.Expect(t, "status", c.Desk("/entries/"+handle(1)+"/withdraw", nil).OK().String("status"), "withdrawn")
	line := c.Read("/log")
	apptest.Expect(t, "forfeits", line.String("items.0.details.forfeits"), "1")
	apptest.Expect(t, "board", line.String("items.0.match.match_id"), c.meeting(1, 3).ID)
}

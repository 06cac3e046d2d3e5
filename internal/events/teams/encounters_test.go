package teams_test

import (
	"net/http"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestALeagueInARoom(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := newCup(site, JSON{"boards": 3}, 3, 4)
		expect(t, "table before the draw", c.table(), "1:A=0/0 1:B=0/0 1:C=0/0")
		c.start()
		expect(t, "seats", c.seats("BC"), "B1-C1 C2-B2 B3-C3")
		e := c.meeting("BC")
		expect(t, "first player of board 2", site.Match(e.Matches[1]).Players[0], c.handles["C2"])
		c.play("BC", "B=")
		expect(t, "status with a board to go", c.meeting("BC").Status, "active")
		c.result(e, 3, "B").OK()
		c.play("AB", "AB=")
		c.play("AC", "AAA")
		expect(t, "status", c.status(), "finished")
		expect(t, "table", c.table(), "1:A=3/9 2:B=3/8 3:C=0/1")
		expect(t, "best of board 2", c.get("/board-tables").String("items.1.rows.0.participant.name"), "B2")

		c.result(c.meeting("AB"), 3, "B").OK()
		expect(t, "corrected table", c.table(), "1:B=4/9 2:A=2/8 3:C=0/1")
		expect(t, "champion", c.get("").String("champion.name"), "B")
		c.organiser.Do(http.MethodDelete, c.path, nil).Want(http.StatusNoContent)
	})
}

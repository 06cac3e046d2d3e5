package printpages_test

import (
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

func TestTheSheetsOfTeamsFitA4(t *testing.T) {
	organiser := apptest.New(t).Register("organiser")
	plan := webtest.InRoom(tournament.RoundRobin)
	plan.Boards = 4
	e, roster := webtest.NewEvent(organiser, plan), "name;club;category;team"
	for i, line := range field(20) {
		roster += "\n" + line + ";" + []string{longest("Squadra", "Nord"), "Sud", "Est", "Ovest"}[i/5]
	}
	organiser.Post("/tournaments/"+e.ID+"/roster", roster).OK()
	e.Start()
	page := webtest.Browser(organiser).Desktop().Language("it")
	for _, c := range []sheetCheck{{"line-ups", 2, 3, 20, "Formazione"}, {"result-sheets", 1, 2, 16, "Referto"}} {
		c.run(t, page, e, 20)
	}
}

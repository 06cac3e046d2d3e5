package eventpages

import (
	"strconv"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/swissdesk"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/ui"
)

var showSwissByes = ui.SignedIn(InEvent("entrants", swissByes))

type swissByesPage struct {
	EventPage
	Entry  events.Entry
	Byes   []swissdesk.Bye
	Rounds []ui.Option
	Asked  []string
}

func swissByes(v *ui.Visit, e EventPage) error {
	card, err := e.Snapshot.PlayerCard(v.Param("handle"))
	if err != nil {
		return err
	}
	if card.Participant.ID != e.Me() && !e.Viewer.Organiser {
		return fault.Forbidden("not_organiser")
	}
	byes, err := swissdesk.EntrantByes(e.Snapshot, card.Player)
	if err != nil {
		return err
	}
	page := swissByesPage{EventPage: e, Entry: card.Entry, Byes: byes.Rounds}
	for round := byes.FirstRound; round <= e.Settings.Rounds && !e.Over(); round++ {
		page.Rounds = append(page.Rounds, ui.Option{Value: strconv.Itoa(round), Label: v.T("swiss.round", "Number", round)})
	}
	for _, bye := range byes.Rounds {
		page.Asked = append(page.Asked, strconv.Itoa(bye.Round))
	}
	return v.Render("swiss_byes", page)
}

func setSwissByes(v *ui.Visit) error {
	var rounds []int
	for _, text := range v.Form.List("rounds") {
		round, err := strconv.Atoi(text)
		if err != nil {
			return v.Refuse(fault.Invalid("rounds", "not_whole_number"), showSwissByes)
		}
		rounds = append(rounds, round)
	}
	if err := v.App.Events.Swiss.SetByes(v.Ctx, v.Viewer, v.Param("id"), v.Param("handle"), rounds); err != nil {
		return v.Refuse(err, showSwissByes)
	}
	return v.Done(v.Request().URL.EscapedPath(), "swiss.done.byes")
}

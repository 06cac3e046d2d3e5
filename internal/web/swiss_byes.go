package web

import (
	"strconv"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
)

var showSwissByes = signedIn(inEvent("entrants", swissByes))

func init() {
	addRoutes(func(r router) {
		const path = "/tournaments/:id/entrants/:handle/byes"
		r.get(path, showSwissByes)
		r.post(path, signedIn(setSwissByes))
	})
}

type swissByesPage struct {
	eventPage
	Entry  events.Entry
	Byes   []events.Bye
	Rounds []option
	Asked  []string
}

func swissByes(v *visit, e eventPage) error {
	card, err := v.app.Events.PlayerCard(v.ctx, e.ID, v.Param("handle"))
	if err != nil {
		return err
	}
	if card.Participant.ID != e.Me() && !e.Viewer.Organiser {
		return fault.Forbidden("not_organiser")
	}
	byes, err := v.app.Events.Byes(v.ctx, e.ID, card.Player)
	if err != nil {
		return err
	}
	page := swissByesPage{eventPage: e, Entry: card.Entry, Byes: byes.Rounds}
	for round := byes.FirstRound; round <= e.Settings.Rounds && !e.Over(); round++ {
		page.Rounds = append(page.Rounds, option{strconv.Itoa(round), v.t("swiss.round", "Number", round)})
	}
	for _, bye := range byes.Rounds {
		page.Asked = append(page.Asked, strconv.Itoa(bye.Round))
	}
	return v.render("swiss_byes", page)
}

func setSwissByes(v *visit) error {
	var rounds []int
	for _, text := range v.form.list("rounds") {
		round, err := strconv.Atoi(text)
		if err != nil {
			return v.refuse(fault.Invalid("rounds", "not_whole_number"), showSwissByes)
		}
		rounds = append(rounds, round)
	}
	if err := v.app.Events.SetByes(v.ctx, v.viewer, v.Param("id"), v.Param("handle"), rounds); err != nil {
		return v.refuse(err, showSwissByes)
	}
	return v.done(v.Request().URL.EscapedPath(), "swiss.done.byes")
}

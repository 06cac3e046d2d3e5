package web

import (
	"cmp"
	"html/template"
	"strconv"

	brain "github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
)

var showDeskEntrants = atDesk("entrants", deskEntrants)

func init() {
	addRoutes(func(r router) {
		const desk = "/tournaments/:id/desk"
		r.get(desk+"/entrants", showDeskEntrants)
		r.post(desk+"/entrants", deskAct(showDeskEntrants, "/desk/entrants", "desk.done.added", addEntrant))
		r.post(desk+"/entrants/:handle/check-in", signedIn(checkInAtDesk))
		r.post(desk+"/entrants/:handle/edit", deskAct(showEntrantCard, "/desk/entrants", "desk.done.saved", editEntrant))
		r.post(desk+"/entrants/:handle/status", signedIn(changeEntrantStatus))
	})
	addFuncs(func(v *visit) template.FuncMap {
		return template.FuncMap{
			"levelOptions": v.levelOptions,
			"entrantOffers": func(id, handle string) (events.EntrantOffers, error) {
				return v.app.Events.EntrantOffers(v.ctx, id, handle)
			},
		}
	})
}

// levelOptions are the computers that can be entered, after a choice of none.
func (v *visit) levelOptions() []option {
	choices := []option{{"", "–"}}
	for level := int(brain.Weakest); level <= int(brain.Strongest); level++ {
		choices = append(choices, option{strconv.Itoa(level), v.t("desk.level", "Number", level)})
	}
	return choices
}

func deskEntrants(v *visit, e eventPage) error {
	page, err := v.readEntrants(e)
	if err != nil {
		return err
	}
	return v.render("desk_entrants", page)
}

func addEntrant(v *visit, id string) error {
	entrant := events.NewEntrant{
		Username: v.form.text("username"), Name: v.form.text("name"), Club: v.form.text("club"),
		Rating: v.form.number("rating", 0), Level: v.form.number("level", 0), Reason: v.form.text("reason"),
		Tolerate: []events.EntryWarning{},
	}
	if v.form.checked("namesake") {
		entrant.Tolerate = append(entrant.Tolerate, events.SameName)
	}
	if v.form.err != nil {
		return v.form.err
	}
	_, err := v.app.Events.AddEntrant(v.ctx, v.viewer, id, entrant)
	return err
}

func checkInAtDesk(v *visit) error {
	edit := events.EntryEdit{CheckedIn: new(v.form.checked("present"))}
	if err := v.app.Events.EditEntry(v.ctx, v.viewer, v.Param("id"), v.Param("handle"), edit); err != nil {
		return v.refuse(err, showDeskEntrants)
	}
	return v.redirect(v.hereOr(eventPath(v.Param("id")) + "/desk/entrants"))
}

func editEntrant(v *visit, id string) error {
	edit := events.EntryEdit{Club: new(v.form.text("club"))}
	if v.form.values.Has("rating") {
		edit.Rating = new(v.form.number("rating", 0))
	}
	if v.form.err != nil {
		return v.form.err
	}
	return v.app.Events.EditEntry(v.ctx, v.viewer, id, v.Param("handle"), edit)
}

// changeEntrantStatus says so if the act has cost the entrant a match.
func changeEntrantStatus(v *visit) error {
	id, handle, act := v.Param("id"), v.Param("handle"), v.form.text("act")
	offers, readErr := v.app.Events.EntrantOffers(v.ctx, id, handle)
	if err := cmp.Or(v.actOnEntrant(id, handle, act), readErr); err != nil {
		return v.refuse(err, showEntrantCard)
	}
	back := eventPath(id) + "/desk/entrants"
	if act != "withdraw" && act != "disqualify" || len(offers.Forfeits) == 0 {
		return v.done(back, "desk.done.saved")
	}
	return v.done(back, "desk.done.forfeited", "Name", offers.Name, "Count", len(offers.Forfeits))
}

func (v *visit) actOnEntrant(id, handle, act string) error {
	service, reason := v.app.Events, v.form.text("reason")
	switch act {
	case "withdraw":
		return service.Withdraw(v.ctx, v.viewer, id, handle, reason)
	case "disqualify":
		return service.Disqualify(v.ctx, v.viewer, id, handle, reason)
	case "reinstate":
		return service.Reinstate(v.ctx, v.viewer, id, handle, reason)
	case "admit":
		_, err := service.AddEntrant(v.ctx, v.viewer, id, events.NewEntrant{Username: handle, Reason: reason})
		return err
	case "rest", "return":
		edit := events.EntryEdit{Paused: new(act == "rest"), DeskReason: events.DeskReason{Reason: reason}}
		return service.EditEntry(v.ctx, v.viewer, id, handle, edit)
	default:
		return fault.CheckChoice("act", act, "withdraw", "disqualify", "reinstate", "admit", "rest", "return")
	}
}

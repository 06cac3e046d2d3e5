package web

import (
	"html/template"
	"strconv"

	brain "github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/fault"
)

var showDeskEntrants = atDesk("entrants", deskEntrants)

func init() {
	addRoutes(func(r router) {
		const desk = "/tournaments/:id/desk"
		r.get(desk+"/entrants", showDeskEntrants)
		r.post(desk+"/entrants", deskAct(showDeskEntrants, "/desk/entrants", "desk.done.added", addEntrant))
		r.post(desk+"/entrants/:handle/check-in", signedIn(checkInAtDesk))
		r.post(desk+"/entrants/:handle/edit", cardAct(editEntrant))
		r.post(desk+"/entrants/:handle/status", cardAct(changeEntrantStatus))
	})
	addFuncs(func(v *visit) template.FuncMap { return template.FuncMap{"levelOptions": v.levelOptions} })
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

// cardAct runs an act whose form is on an entrant's card.
func cardAct(act func(v *visit, id, handle string) error) handler {
	return deskAct(showEntrantCard, "/desk/entrants", "desk.done.saved", func(v *visit, id string) error {
		return act(v, id, v.Param("handle"))
	})
}

func editEntrant(v *visit, id, handle string) error {
	edit := events.EntryEdit{Club: new(v.form.text("club"))}
	if v.form.values.Has("rating") {
		edit.Rating = new(v.form.number("rating", 0))
	}
	if v.form.err != nil {
		return v.form.err
	}
	return v.app.Events.EditEntry(v.ctx, v.viewer, id, handle, edit)
}

func changeEntrantStatus(v *visit, id, handle string) error {
	service, reason := v.app.Events, v.form.text("reason")
	switch act := v.form.text("act"); act {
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
		return service.EditEntry(v.ctx, v.viewer, id, handle, events.EntryEdit{Paused: new(act == "rest")})
	default:
		return fault.CheckChoice("act", act, "withdraw", "disqualify", "reinstate", "admit", "rest", "return")
	}
}

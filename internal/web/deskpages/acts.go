package deskpages

import (
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

// eventAct is what an organiser does to the tournament with this id.
type eventAct func(v *ui.Visit, id string) error

// deskAct runs an organiser's act, and goes to the tournament's page at back
// with a notice. If it is refused, the form is shown again.
func deskAct(form ui.Handler, back, notice string, act eventAct) ui.Handler {
	return ui.SignedIn(func(v *ui.Visit) error {
		if err := act(v, v.Param("id")); err != nil {
			return v.Refuse(err, form)
		}
		return v.Done(eventpages.PathIfVisible(v, back), notice)
	})
}

func overviewAct(notice string, act eventAct) ui.Handler {
	return deskAct(showDesk, "/desk", notice, act)
}

func settingAct(notice string, act eventAct) ui.Handler {
	return deskAct(showDeskSettings, "/desk/settings", notice, act)
}

func startEvent(v *ui.Visit, id string) error {
	return v.App.Events.Plans.Start(v.Ctx, v.Viewer, id, state.SawPlan(v.Form.Text("plan_id")))
}

func releaseRound(v *ui.Visit, id string) error {
	return v.App.Events.Desk.Release(v.Ctx, v.Viewer, id, state.SawDraft(v.Form.Text("draft_id")))
}

func pauseEvent(v *ui.Visit, id string) error {
	return v.App.Events.Desk.Pause(v.Ctx, v.Viewer, id, v.Form.Text("reason"))
}

func resumeEvent(v *ui.Visit, id string) error {
	return v.App.Events.Desk.Resume(v.Ctx, v.Viewer, id, v.Form.Text("reason"))
}

func announce(v *ui.Visit, id string) error {
	return v.App.Events.Desk.Announce(v.Ctx, v.Viewer, id, v.Form.Text("text"))
}

func finishEvent(v *ui.Visit, id string) error {
	return v.App.Events.Desk.FinishIn(v.Ctx, v.Viewer, id, v.Form.Text("reason"), v.Form.Number("round", 0))
}

func cancelEvent(v *ui.Visit, id string) error {
	return v.App.Events.Desk.Cancel(v.Ctx, v.Viewer, id, v.Form.Text("reason"))
}

func addOrganiser(v *ui.Visit, id string) error {
	return v.App.Events.Plans.AddOrganiser(v.Ctx, v.Viewer, id, v.Form.Text("username"))
}

func removeOrganiser(v *ui.Visit, id string) error {
	return v.App.Events.Plans.RemoveOrganiser(v.Ctx, v.Viewer, id, v.Form.Text("username"))
}

func stepDown(v *ui.Visit, id string) error {
	return v.App.Events.Plans.RemoveOrganiser(v.Ctx, v.Viewer, id, v.Viewer.Username)
}

func renewInvitation(v *ui.Visit, id string) error {
	return v.App.Events.Plans.RenewInvitation(v.Ctx, v.Viewer, id)
}

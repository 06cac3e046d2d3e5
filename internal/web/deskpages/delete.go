package deskpages

import (
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

var showDeletion = atDesk("settings", func(v *ui.Visit, e eventpages.EventPage) error {
	if err := v.App.Events.Plans.RefuseDeletion(v.Ctx, v.Viewer, e.Snapshot.Row); err != nil {
		return err
	}
	return v.Render("desk_delete", e)
})

func mayDelete(v *ui.Visit, e eventpages.EventPage) (bool, error) {
	err := v.App.Events.Plans.RefuseDeletion(v.Ctx, v.Viewer, e.Snapshot.Row)
	if fault.Is(err, "may_not_delete") || fault.Is(err, "played_online") {
		return false, nil
	}
	return err == nil, err
}

func deleteEvent(v *ui.Visit) error {
	if err := v.App.Events.Plans.Delete(v.Ctx, v.Viewer, v.Param("id"), int64(v.Form.Number("version", 0))); err != nil {
		return v.Refuse(err, showDeletion)
	}
	return v.Done("/tournaments", "deletion.done")
}

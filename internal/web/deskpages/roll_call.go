package deskpages

import (
	"slices"

	"github.com/damiera/damiera/internal/events/rollcall"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

// rollFormBytes holds an answer for each member of the largest club.
const rollFormBytes = 1 << 20

var showRoll = atDesk("desk", func(v *ui.Visit, e eventpages.EventPage) error {
	roll, err := v.App.Events.Rolls.Get(v.Ctx, v.Viewer, e.ID)
	if err != nil {
		return err
	}
	if v.Refusal != nil && v.Refusal.Code == "roll_changed" {
		v.Form.Forget() // The ticks that were sent would undo someone else's.
	}
	page, bearers := rollPage{EventPage: e, Roll: roll}, map[string]int{}
	for _, line := range roll.People {
		bearers[line.Participant.Name]++
	}
	for _, line := range roll.People {
		row := rollRow{line, line.Participant.Name}
		if bearers[row.Label] > 1 {
			row.Label += " (" + line.Player + ")"
		}
		if line.Entered {
			page.Entered = append(page.Entered, row)
		} else {
			page.Members = append(page.Members, row)
		}
	}
	return v.Render("desk_attendance", page)
})

type rollPage struct {
	eventpages.EventPage
	Roll             rollcall.Roll
	Entered, Members []rollRow
}

type rollRow struct {
	rollcall.RollLine
	// Label tells namesakes apart.
	Label string
}

func callRoll(v *ui.Visit, id string) error {
	call := rollcall.RollCall{RollID: v.Form.Text("roll_id")}
	for _, handle := range v.Form.List("player") {
		switch rollcall.Attendance(v.Form.Text("is_" + handle)) {
		case rollcall.Present:
			call.Present = append(call.Present, handle)
		case rollcall.Excused:
			call.Excused = append(call.Excused, handle)
		default:
			// An excuse that came after the page was drawn stands.
			if slices.Contains(v.Form.List("was_excused"), handle) {
				call.Absent = append(call.Absent, handle)
			}
		}
	}
	return v.App.Events.Rolls.Call(v.Ctx, v.Viewer, id, call)
}

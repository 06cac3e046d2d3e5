package deskpages

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/localtime"
	"github.com/damiera/damiera/internal/web/ui"
)

// The form has at least usualTimedRounds times, and spareTimedRounds after the last that is filled.
const usualTimedRounds, spareTimedRounds = 9, 3

// timetableForm is a timetable as the clocks of one zone read it.
type timetableForm struct {
	Zone string
	// Times has round 1 first, and "" for a round without a time.
	Times []string
}

func roundField(round int) string { return "round_at_" + strconv.Itoa(round) }

func newTimetableForm(v *ui.Visit, hall events.Hall, rounds int) timetableForm {
	form := timetableForm{Zone: cmp.Or(hall.TimeZone, v.Zone().String())}
	zone, _ := localtime.Zone("", form.Zone) // An unknown one is UTC.
	shown := max(usualTimedRounds, rounds)
	for round := 1; round <= events.MaxTimedRounds; round++ {
		reading := ""
		if at := hall.TimeOf(round); at != nil {
			reading = at.In(zone).Format(localtime.Layout)
		}
		if form.Times = append(form.Times, reading); reading != "" || v.Form.Checked(roundField(round)) {
			shown = max(shown, round+spareTimedRounds)
		}
	}
	form.Times = form.Times[:min(shown, events.MaxTimedRounds)]
	return form
}

func readHall(f *ui.Form) events.Hall {
	hall := events.Hall{
		Venue: f.Text("hall_venue"), RateOfPlay: f.Text("rate_of_play"), Fee: f.Text("fee"), TimeZone: f.Text("hall_zone"),
		Arbiters: strings.FieldsFunc(f.Text("arbiters"), func(r rune) bool { return r == '\n' || r == '\r' }),
	}
	zone, _ := localtime.Zone("", hall.TimeZone) // The plan refuses an unknown one.
	for round := 1; round <= events.MaxTimedRounds; round++ {
		typed := f.Text(roundField(round))
		if typed == "" {
			continue
		}
		if at, err := time.ParseInLocation(localtime.Layout, strings.Replace(typed, " ", "T", 1), zone); err != nil {
			f.Reject(fault.Invalid(roundField(round), "not_moment"))
		} else {
			hall.Timetable = append(hall.Timetable, events.RoundTime{Round: round, At: at})
		}
	}
	hall.Emptied = hall.IsZero()
	return hall
}

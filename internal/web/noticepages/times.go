package noticepages

import (
	"fmt"
	"html/template"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/localtime"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament"
)

// hallTime writes a moment as the hall's clock reads it, or the reader's if the hall has no zone.
func hallTime(v *ui.Visit, hall events.Hall, moment time.Time) template.HTML {
	if hall.TimeZone == "" {
		return v.TimeElement(moment, "datetime")
	}
	zone, _ := localtime.Zone("", hall.TimeZone) // The plan has checked it.
	local := moment.In(zone)
	weekday := []rune(strings.Fields(v.T("calendar.weekdays"))[local.Weekday()])[:3]
	month := strings.Fields(v.T("time.months"))[local.Month()-1]
	return template.HTML(fmt.Sprintf(`<time datetime="%s">%s %d %s %s</time>`,
		local.Format(time.RFC3339), string(weekday), local.Day(), month, local.Format("2006, 15:04")))
}

// roundBegins is the timetable's time for one of an event's rounds, or nil. A knockout counts on from
// the groups before it, and has its third place with its final. Of a double elimination it times the winners' side.
func roundBegins(hall events.Hall, rounds []events.Round, stage tournament.Stage, number int) *time.Time {
	groupRounds, knockoutRounds := 0, 0
	for _, round := range rounds {
		if round.Stage == tournament.StageKnockout {
			knockoutRounds++
		} else if !round.Stage.NeedsWinner() {
			groupRounds++
		}
	}
	switch {
	case stage == tournament.StageKnockout:
		return hall.TimeOf(groupRounds + number)
	case stage == tournament.StageThirdPlace:
		return hall.TimeOf(groupRounds + knockoutRounds)
	case stage == tournament.StageUpper || !stage.NeedsWinner():
		return hall.TimeOf(number)
	}
	return nil
}

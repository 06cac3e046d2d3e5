package calendarpages

import (
	"strconv"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/events/schedules"
	"github.com/damiera/damiera/internal/platform/localtime"
	"github.com/damiera/damiera/internal/web/ui"
)

const hourLayout = "15:04"

func weekdayName(v *ui.Visit, day time.Weekday) string {
	return strings.Fields(v.T("calendar.weekdays"))[day]
}

func monthName(v *ui.Visit, month time.Month) string {
	return strings.Fields(v.T("calendar.months"))[month-1]
}

// dayText names a day, with its year unless that is the present one.
func dayText(v *ui.Visit, day time.Time) string {
	text := weekdayName(v, day.Weekday()) + " " + strconv.Itoa(day.Day()) + "\u00a0" + monthName(v, day.Month())
	if day.Year() != v.Now().Year() {
		text += " " + strconv.Itoa(day.Year())
	}
	return ui.Sentence(text)
}

// localStart writes a schedule's local date and time in words.
func localStart(v *ui.Visit, text string) (string, error) {
	if day, err := localtime.ParseDate("", text); err == nil {
		return dayText(v, day), nil
	}
	reading, err := localtime.Parse("", text)
	return dayText(v, reading) + ", " + reading.Format(hourLayout), err
}

// ruleText is such as "The first Friday of each month at 21:00".
func ruleText(v *ui.Visit, s schedules.Schedule) (string, error) {
	first, err := localtime.Parse("", s.FirstStart)
	key, weeks := "schedule.rule."+string(s.Repeat), "schedule.weeks"
	if s.Weekday == time.Sunday {
		weeks = "schedule.weeks.sunday" // In Italian it alone is feminine.
	}
	var week string
	if s.WeekOfMonth != 0 {
		names := strings.Split(v.T(weeks), ", ")
		key, week = "schedule.rule.monthly", names[len(names)-1]
		if s.WeekOfMonth > 0 {
			week = names[s.WeekOfMonth-1]
		}
	}
	return ui.Sentence(v.T(key, "Week", week, "Day", weekdayName(v, s.Weekday), "Time", first.Format(hourLayout))), err
}

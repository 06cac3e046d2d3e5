package calendarpages

import (
	"cmp"
	"strconv"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/localtime"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

const (
	monthLayout = "2006-01"
	daysInWeek  = 7
	// namesInCell is how many events a day of the grid names, where there is room.
	namesInCell = 3
)

type monthPage struct {
	Title, Zone string
	// Previous and Next are empty at the ends of time.
	Previous, Next string
	Present        bool
	Weekdays       []weekday
	// Weeks begin on Monday, and have nil for the days of other months.
	Weeks     [][]*calendarDay
	Busy      []*calendarDay
	Truncated bool
}

type weekday struct{ Name, Short string }

type calendarDay struct {
	Number int
	Title  string
	Today  bool
	Dates  []calendarEntry
}

type calendarEntry struct {
	events.CalendarDate
	Hour string
}

// Named are the dates that the day's cell names.
func (d calendarDay) Named() []calendarEntry { return d.Dates[:min(len(d.Dates), namesInCell)] }

// Unnamed counts the others.
func (d calendarDay) Unnamed() int { return len(d.Dates) - len(d.Named()) }

func showMonth(v *ui.Visit) error {
	zone, err := localtime.Zone("time_zone", cmp.Or(v.Form.Text("time_zone"), v.Zone().String()))
	if err != nil {
		zone = v.Zone() // A browser may know a zone that is newer than this program.
	}
	today := localtime.Reading(v.Now(), zone)
	first, err := firstOf(cmp.Or(v.Form.Text("month"), today.Format(monthLayout)))
	if err != nil {
		return fault.Invalid("month", "not_month")
	}
	search := eventpages.ReadSearch(v)
	search.From, search.To, search.TimeZone = first.Format(time.DateOnly), first.AddDate(0, 1, -1).Format(time.DateOnly), zone.String()
	calendar, err := v.App.Events.Schedules.Calendar(v.Ctx, v.Viewer, search)
	if err != nil {
		return err
	}
	page := monthPage{
		Title: ui.Sentence(monthName(v, first.Month())) + " " + strconv.Itoa(first.Year()), Zone: zone.String(),
		Previous: monthAfter(first, -1), Next: monthAfter(first, 1), Truncated: calendar.Truncated,
		Present: first.Format(monthLayout) == today.Format(monthLayout),
	}
	days := page.layOut(v, first)
	if page.Present {
		days[today.Day()-1].Today = true
	}
	for _, d := range calendar.Dates {
		local := d.StartsAt.In(zone)
		day := days[local.Day()-1]
		if day.Dates = append(day.Dates, calendarEntry{d, local.Format(hourLayout)}); len(day.Dates) == 1 {
			page.Busy = append(page.Busy, day)
		}
	}
	return v.Render("calendar", page)
}

func firstOf(month string) (time.Time, error) { return localtime.ParseDate("month", month+"-01") }

func monthAfter(first time.Time, months int) string {
	month := first.AddDate(0, months, 0).Format(monthLayout)
	if _, err := firstOf(month); err != nil {
		return ""
	}
	return month
}

// layOut makes the grid of a month, and returns its days in order.
func (p *monthPage) layOut(v *ui.Visit, first time.Time) (days []*calendarDay) {
	const shortName = 3
	for column := range daysInWeek {
		name := weekdayName(v, time.Weekday((column+1)%daysInWeek))
		p.Weekdays = append(p.Weekdays, weekday{name, string([]rune(name)[:shortName])})
	}
	for day := first; day.Month() == first.Month(); day = day.AddDate(0, 0, 1) {
		column := (int(day.Weekday()) + daysInWeek - 1) % daysInWeek
		if column == 0 || len(days) == 0 {
			p.Weeks = append(p.Weeks, make([]*calendarDay, daysInWeek))
		}
		days = append(days, &calendarDay{Number: day.Day(), Title: dayText(v, day)})
		p.Weeks[len(p.Weeks)-1][column] = days[len(days)-1]
	}
	return days
}

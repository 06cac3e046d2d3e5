package schedules

import (
	"cmp"
	"iter"
	"strings"
	"time"

	"github.com/teambition/rrule-go"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/localtime"
)

// Repeat says how a schedule's dates follow its first.
type Repeat string

// The ways to repeat. Each keeps the weekday of the first date.
const (
	Weekly      Repeat = "weekly"
	Fortnightly Repeat = "fortnightly"
	Monthly     Repeat = "monthly"      // in the same week of the month, such as the first Friday
	MonthlyLast Repeat = "monthly_last" // on the month's last such weekday
)

const (
	defaultDaysAhead = 3
	maxDaysAhead     = 28
	daysInWeek       = 7
	// weeksInEveryMonth is how often each weekday is sure to come.
	weeksInEveryMonth = 4
)

// Timing says when a schedule's events are held.
type Timing struct {
	FirstStart string `json:"first_start" maxLength:"30" doc:"A local date and time, such as 2027-03-25T21:00."`
	TimeZone   string `json:"time_zone" maxLength:"64" doc:"An IANA name, such as Europe/Rome."`
	Repeat     Repeat `json:"repeat" enum:"weekly,fortnightly,monthly,monthly_last" doc:"Monthly keeps the weekday and its week of the month."`
	LastDate   string `json:"last_date,omitempty" maxLength:"30" doc:"No event follows this day, such as 2027-06-30."`
	DaysAhead  int    `json:"days_ahead,omitempty" doc:"How long before its start each event is created: 1 to 28 days, 3 by default."`
}

// rule is a checked Timing. It works in readings of the local clock, which summer time does not disturb.
type rule struct {
	Timing
	first time.Time
	zone  *time.Location
	dates *rrule.RRule
}

var weekdays = [...]rrule.Weekday{rrule.SU, rrule.MO, rrule.TU, rrule.WE, rrule.TH, rrule.FR, rrule.SA}

func (t Timing) resolve() (r rule, err error) {
	t.TimeZone, t.LastDate, t.DaysAhead = strings.TrimSpace(t.TimeZone), strings.TrimSpace(t.LastDate), cmp.Or(t.DaysAhead, defaultDaysAhead)
	var zoneErr error
	r.first, err = localtime.Parse("first_start", t.FirstStart)
	r.zone, zoneErr = localtime.Zone("time_zone", t.TimeZone)
	err = cmp.Or(err, zoneErr, fault.CheckLine("time_zone", t.TimeZone, 1, len(t.TimeZone)),
		fault.CheckChoice("repeat", t.Repeat, Weekly, Fortnightly, Monthly, MonthlyLast),
		fault.CheckRange("days_ahead", t.DaysAhead, 1, maxDaysAhead))
	if err != nil {
		return r, err
	}
	t.FirstStart = localtime.Format(r.first)
	r.Timing = t
	options, err := r.options()
	if err != nil {
		return r, err
	}
	r.dates, err = rrule.NewRRule(options)
	return r, err
}

func (r rule) options() (rrule.ROption, error) {
	options := rrule.ROption{Freq: rrule.WEEKLY, Dtstart: r.first}
	switch r.Repeat {
	case Weekly:
	case Fortnightly:
		options.Interval = 2
	case Monthly, MonthlyLast:
		if r.Repeat == MonthlyLast && r.first.AddDate(0, 0, daysInWeek).Month() == r.first.Month() {
			return options, fault.Invalid("first_start", "not_last_weekday")
		}
		options.Freq, options.Byweekday = rrule.MONTHLY, []rrule.Weekday{weekdays[r.first.Weekday()].Nth(r.weekOfMonth())}
	}
	if r.LastDate == "" {
		return options, nil
	}
	last, err := localtime.ParseDate("last_date", r.LastDate)
	if options.Until = last.AddDate(0, 0, 1).Add(-time.Second); err == nil && options.Until.Before(r.first) {
		err = fault.Invalid("last_date", "ends_before_it_begins")
	}
	return options, err
}

// weekOfMonth is 1 to 4, or -1 for the last; and 0 for a rule that counts weeks.
func (r rule) weekOfMonth() int {
	switch week := (r.first.Day()-1)/daysInWeek + 1; {
	case r.Repeat == Weekly || r.Repeat == Fortnightly:
		return 0
	case r.Repeat == MonthlyLast || week > weeksInEveryMonth:
		return -1
	default:
		return week
	}
}

// readings yields the rule's local starts between two readings, in order.
func (r rule) readings(from, until time.Time) iter.Seq[time.Time] {
	return func(yield func(time.Time) bool) {
		next := r.dates.Iterator()
		for reading, more := next(); more && reading.Before(until); reading, more = next() {
			if !reading.Before(from) && !yield(reading) {
				return
			}
		}
	}
}

// on returns the rule's local start on a day, if it has one.
func (r rule) on(day string) (time.Time, bool) {
	if midnight, err := time.Parse(time.DateOnly, day); err == nil {
		for reading := range r.readings(midnight, midnight.AddDate(0, 0, 1)) {
			return reading, true
		}
	}
	return time.Time{}, false
}

func (r rule) moment(reading time.Time) time.Time { return localtime.Moment(reading, r.zone) }

// opens is when the event that starts at a moment is to be created.
func (r rule) opens(start time.Time) time.Time { return start.AddDate(0, 0, -r.DaysAhead) }

// Package localtime turns what a clock on a wall reads into a moment. A reading
// is held as a time in UTC, where no hour is missing or comes twice.
package localtime

import (
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // A static binary may run where there is no zone database.

	"github.com/damiera/damiera/internal/platform/fault"
)

// Layout is how a reading is written, as a "datetime-local" input does.
const Layout = "2006-01-02T15:04"

const (
	firstYear, lastYear = 1970, 2200
	maxZoneName         = 64
)

var zones sync.Map

// Zone finds a time zone by its IANA name. The empty name is UTC.
func Zone(field, name string) (*time.Location, error) {
	if zone, loaded := zones.Load(name); loaded {
		return zone.(*time.Location), nil
	}
	// One zone has endless spellings as a path, and each would be kept.
	if name != "Local" && len(name) <= maxZoneName && !strings.Contains(name, ".") && !strings.Contains(name, "//") {
		if zone, err := time.LoadLocation(name); err == nil {
			zones.Store(name, zone)
			return zone, nil
		}
	}
	return time.UTC, fault.Invalid(field, "unknown_time_zone")
}

// Parse reads a date with a time, whose seconds are optional.
func Parse(field, text string) (time.Time, error) {
	return parse(field, strings.Replace(strings.TrimSpace(text), " ", "T", 1), "not_local_time", Layout, Layout+":05")
}

// ParseDate reads a date as its first midnight.
func ParseDate(field, text string) (time.Time, error) {
	return parse(field, strings.TrimSpace(text), "not_local_date", time.DateOnly)
}

func parse(field, text, code string, layouts ...string) (time.Time, error) {
	for _, layout := range layouts {
		if reading, err := time.Parse(layout, text); err == nil && reading.Year() >= firstYear && reading.Year() <= lastYear {
			return reading.Truncate(time.Second), nil
		}
	}
	if text == "" {
		code = "required"
	}
	return time.Time{}, fault.Invalid(field, code)
}

// Format writes a reading as Parse reads it.
func Format(reading time.Time) string {
	return strings.TrimSuffix(reading.Format(Layout+":05"), ":00")
}

// Reading is what the clocks of a zone show at a moment.
func Reading(moment time.Time, zone *time.Location) time.Time {
	return moment.UTC().Add(offsetAt(moment, zone))
}

// Moment is when the clocks of a zone show a reading. As in RFC 5545, one that
// comes twice is the first, and one that summer time skips is that much later.
// time.Date promises neither.
func Moment(reading time.Time, zone *time.Location) time.Time {
	const day = 24 * time.Hour
	before, after := reading.Add(-offsetAt(reading.Add(-day), zone)), reading.Add(-offsetAt(reading.Add(day), zone))
	if !Reading(before, zone).Equal(reading) && Reading(after, zone).Equal(reading) {
		return after
	}
	return before
}

func offsetAt(moment time.Time, zone *time.Location) time.Duration {
	_, seconds := moment.In(zone).Zone()
	return time.Duration(seconds) * time.Second
}

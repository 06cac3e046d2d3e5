package localtime

import (
	"cmp"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
)

func TestAReadingHasOneMomentAroundSummerTime(t *testing.T) {
	for _, c := range []struct{ why, zone, reading, utc string }{
		{"winter", "Europe/Rome", "2027-03-27T21:00", "2027-03-27T20:00"},
		{"just after the spring change", "Europe/Rome", "2027-03-28T03:00", "2027-03-28T01:00"},
		{"skipped", "Europe/Rome", "2027-03-28T02:30", "2027-03-28T01:30"},
		{"twice", "Europe/Rome", "2027-10-31T02:30", "2027-10-31T00:30"},
		{"just after the autumn change", "Europe/Rome", "2027-10-31T03:00", "2027-10-31T02:00"},
		{"skipped, in the west", "America/New_York", "2027-03-14T02:30", "2027-03-14T07:30"},
		{"twice, in the west", "America/New_York", "2027-11-07T01:30", "2027-11-07T05:30"},
		{"a change of half an hour", "Australia/Lord_Howe", "2027-10-03T02:15", "2027-10-02T15:45"},
		{"seconds", "UTC", "2027-01-01 10:00:30", "2027-01-01T10:00:30"},
	} {
		zone, zoneErr := Zone("", c.zone)
		reading, err := Parse("", c.reading)
		if got := Format(Moment(reading, zone)); got != c.utc || cmp.Or(zoneErr, err) != nil {
			t.Errorf("%s: %s in %s is %s, want %s (%v)", c.why, c.reading, c.zone, got, c.utc, cmp.Or(zoneErr, err))
		}
	}
}

func TestWhatIsNoZoneOrNoReadingIsRefused(t *testing.T) {
	for _, name := range []string{"Local", "Europe/Roma", "Europe//Rome", "Europe/./Rome", "+01:00"} {
		if zone, err := Zone("time_zone", name); !fault.Is(err, "unknown_time_zone") || zone != time.UTC {
			t.Errorf("%s: %v, %v", name, zone, err)
		}
	}
	for _, text := range []string{"2027-02-30T21:00", "2027-03-25", "2027-03-25T21:00Z", "25/03/2027 21:00", "0027-03-25T21:00"} {
		if _, err := Parse("first_start", text); !fault.Is(err, "not_local_time") {
			t.Errorf("%s: %v", text, err)
		}
	}
}

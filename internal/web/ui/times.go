package ui

import (
	"fmt"
	"html/template"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/platform/localtime"
)

const (
	// momentLayout is how a "datetime-local" input writes its value.
	momentLayout = "2006-01-02T15:04"
	// zoneSuffix ends the name of the hidden field that goes with such an input.
	zoneSuffix = "_zone"
)

// Now is the database's time.
func (v *Visit) Now() time.Time { return v.App.DB.Estimate().Wall.Time() }

// Zone is the reader's time zone once a script has reported it, and else UTC.
func (v *Visit) Zone() *time.Location { return loadZone(v.cookie(zoneCookie)) }

func loadZone(name string) *time.Location {
	zone, _ := localtime.Zone("", name) // An unknown one is UTC.
	return zone
}

// TimeElement writes a time.Time or a pointer to one, and nothing for none.
// Scripts then keep it in the browser's zone, or count down to it.
func (v *Visit) TimeElement(value any, format string) template.HTML {
	moment, _ := Indirect(value).(time.Time)
	if moment.IsZero() {
		return ""
	}
	local := moment.In(v.Zone())
	month := strings.Fields(v.T("time.months"))[local.Month()-1]
	text := fmt.Sprintf("%d %s %d", local.Day(), month, local.Year())
	switch {
	case format == "countdown":
		text = v.TimeLeft(moment.Sub(v.Now()))
	case format == "datetime" && v.Zone() == time.UTC:
		text += local.Format(", 15:04 UTC")
	case format == "datetime":
		text += local.Format(", 15:04")
	}
	stamp := moment.UTC().Format("2006-01-02T15:04:05.000Z")
	return template.HTML(fmt.Sprintf(`<time datetime="%s" data-format="%s">%s</time>`, stamp, format, text))
}

// TimeLeft writes a clock's reading, as formatTimeLeft does in the browser.
func (v *Visit) TimeLeft(left time.Duration) string {
	seconds := int(max(left, 0).Seconds())
	hours := seconds / 3600
	switch {
	case hours >= 24:
		return v.T("time.days_hours", "Days", hours/24, "Hours", hours%24)
	case hours > 0:
		return fmt.Sprintf("%d:%02d:%02d", hours, seconds/60%60, seconds%60)
	default:
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
}

// Duration writes a length of time in words, in its two largest units.
func (v *Visit) Duration(length time.Duration) string {
	units := []struct {
		key  string
		size time.Duration
	}{{"time.days", 24 * time.Hour}, {"time.hours", time.Hour}, {"time.minutes", time.Minute}, {"time.seconds", time.Second}}
	for i, unit := range units[:len(units)-1] {
		if length < unit.size {
			continue
		}
		text := v.T(unit.key, "Count", int(length/unit.size))
		if rest := int(length % unit.size / units[i+1].size); rest > 0 {
			text += " " + v.T(units[i+1].key, "Count", rest)
		}
		return text
	}
	return v.T("time.seconds", "Count", int(length.Seconds()))
}

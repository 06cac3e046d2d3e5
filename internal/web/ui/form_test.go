package ui_test

import (
	"net/url"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/ui"
)

func TestAMomentIsReadInTheZoneThatThePageShowed(t *testing.T) {
	for _, c := range []struct{ typed, zone, want string }{
		{"2030-07-01T20:30", "Europe/Rome", "2030-07-01T18:30:00Z"},
		{"2030-01-01 20:30", "Europe/Rome", "2030-01-01T19:30:00Z"},
		{"2030-01-01T20:30:15", "", "2030-01-01T20:30:15Z"},
		{"2030-01-01T20:30", "Europe/./Rome", "2030-01-01T20:30:00Z"},
		{"2030-01-01T20:30", "No/Where", "2030-01-01T20:30:00Z"},
	} {
		f := ui.Form{Values: url.Values{"at": {c.typed}, "at_zone": {c.zone}}}
		if got := f.Moment("at").Format(time.RFC3339); got != c.want || f.Err != nil {
			t.Errorf("%s in %q: got %s, %v", c.typed, c.zone, got, f.Err)
		}
	}
}

func TestAnUnreadableValueNamesItsField(t *testing.T) {
	for typed, read := range map[string]func(*ui.Form){
		"1.5":              func(f *ui.Form) { f.Number("field", 0) },
		"99999999999":      func(f *ui.Form) { f.Number("field", 0) },
		"NaN":              func(f *ui.Form) { f.Decimal("field", 0) },
		"1e400":            func(f *ui.Form) { f.Decimal("field", 0) },
		"2030-02-30T10:00": func(f *ui.Form) { f.Moment("field") },
	} {
		f := ui.Form{Values: url.Values{"field": {typed}}}
		if read(&f); f.Err == nil || fault.From(f.Err).Field != "field" {
			t.Errorf("%s: got %v", typed, f.Err)
		}
	}
}

func TestNumbersMayBeEmptyPaddedOrItalian(t *testing.T) {
	f := ui.Form{Values: url.Values{"whole": {" 12 "}, "half": {"0,5"}, "empty": {""}}}
	if f.Number("whole", 0) != 12 || f.Decimal("half", 0) != 0.5 || f.Number("empty", 7) != 7 || f.Err != nil {
		t.Errorf("misread: %v", f.Err)
	}
}

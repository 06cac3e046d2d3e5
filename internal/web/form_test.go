package web

import (
	"net/url"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
)

func TestAMomentIsReadInTheZoneThatThePageShowed(t *testing.T) {
	for _, c := range []struct{ typed, zone, want string }{
		{"2030-07-01T20:30", "Europe/Rome", "2030-07-01T18:30:00Z"},
		{"2030-01-01 20:30", "Europe/Rome", "2030-01-01T19:30:00Z"},
		{"2030-01-01T20:30:15", "", "2030-01-01T20:30:15Z"},
		{"2030-01-01T20:30", "Europe/./Rome", "2030-01-01T20:30:00Z"},
		{"2030-01-01T20:30", "No/Where", "2030-01-01T20:30:00Z"},
	} {
		f := form{values: url.Values{"at": {c.typed}, "at" + zoneSuffix: {c.zone}}}
		if got := f.moment("at").Format(time.RFC3339); got != c.want || f.err != nil {
			t.Errorf("%s in %q: got %s, %v", c.typed, c.zone, got, f.err)
		}
	}
}

func TestAnUnreadableValueNamesItsField(t *testing.T) {
	for typed, read := range map[string]func(*form){
		"1.5":              func(f *form) { f.number("field", 0) },
		"99999999999":      func(f *form) { f.number("field", 0) },
		"NaN":              func(f *form) { f.decimal("field", 0) },
		"1e400":            func(f *form) { f.decimal("field", 0) },
		"2030-02-30T10:00": func(f *form) { f.moment("field") },
	} {
		f := form{values: url.Values{"field": {typed}}}
		if read(&f); f.err == nil || fault.From(f.err).Field != "field" {
			t.Errorf("%s: got %v", typed, f.err)
		}
	}
}

func TestNumbersMayBeEmptyPaddedOrItalian(t *testing.T) {
	f := form{values: url.Values{"whole": {" 12 "}, "half": {"0,5"}, "empty": {""}}}
	if f.number("whole", 0) != 12 || f.decimal("half", 0) != 0.5 || f.number("empty", 7) != 7 || f.err != nil {
		t.Errorf("misread: %v", f.err)
	}
}

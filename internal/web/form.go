package web

import (
	"errors"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
)

// uploadMemoryBytes is how much of an upload stays in memory; the rest goes to
// a temporary file.
const uploadMemoryBytes = 1 << 20

// maxPlainFormBytes bounds any form that is not multipart, since all of it is held in memory.
const maxPlainFormBytes = 2 << 20

// form reads typed values, and remembers the first that it could not read.
type form struct {
	values url.Values
	err    error
}

func (v *visit) readForm(limit int64) error {
	request := v.Request()
	var err error
	if kind, _, _ := mime.ParseMediaType(request.Header.Get("Content-Type")); kind == "multipart/form-data" {
		request.Body = http.MaxBytesReader(v.Response(), request.Body, limit)
		err = request.ParseMultipartForm(uploadMemoryBytes)
	} else {
		request.Body = http.MaxBytesReader(v.Response(), request.Body, min(limit, maxPlainFormBytes))
		err = request.ParseForm()
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return err
	}
	if err != nil {
		return fault.Malformed("unreadable_form")
	}
	v.form = &form{values: request.PostForm}
	return nil
}

// raw is a value exactly as it was typed, as a password must be.
func (f *form) raw(name string) string { return f.values.Get(name) }

// text is a value without the spaces around it, and with plain line ends.
func (f *form) text(name string) string {
	return strings.ReplaceAll(strings.TrimSpace(f.raw(name)), "\r\n", "\n")
}

func (f *form) list(name string) []string { return f.values[name] }

func (f *form) checked(name string) bool { return f.raw(name) != "" }

// number is a whole number, or fallback for an empty field.
func (f *form) number(name string, fallback int) int {
	if number := f.optionalNumber(name); number != nil {
		return *number
	}
	return fallback
}

func (f *form) optionalNumber(name string) *int {
	if f.text(name) == "" {
		return nil
	}
	number, err := strconv.ParseInt(f.text(name), 10, 32)
	if err != nil {
		f.reject(fault.Invalid(name, "not_whole_number"))
		return nil
	}
	return new(int(number))
}

// decimal takes a comma for the point too, and is fallback for an empty field.
func (f *form) decimal(name string, fallback float64) float64 {
	if f.text(name) == "" {
		return fallback
	}
	const largest = 1e9
	number, err := strconv.ParseFloat(strings.Replace(f.text(name), ",", ".", 1), 64)
	if sensible := number > -largest && number < largest; err != nil || !sensible {
		f.reject(fault.Invalid(name, "not_number"))
		return fallback
	}
	return number
}

// moment reads a "datetime-local" field in the zone that the page showed beside
// it. An empty field is the zero time.
func (f *form) moment(name string) time.Time {
	if f.text(name) == "" {
		return time.Time{}
	}
	zone := loadZone(f.text(name + zoneSuffix))
	for _, layout := range []string{momentLayout, momentLayout + ":05", "2006-01-02 15:04"} {
		if moment, err := time.ParseInLocation(layout, f.text(name), zone); err == nil {
			return moment.UTC()
		}
	}
	f.reject(fault.Invalid(name, "not_moment"))
	return time.Time{}
}

func (f *form) reject(err error) {
	if f.err == nil {
		f.err = err
	}
}

package ui

import (
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/textenc"
)

// uploadMemoryBytes is how much of an upload stays in memory; the rest goes to
// a temporary file.
const uploadMemoryBytes = 1 << 20

// maxPlainFormBytes bounds any form that is not multipart, since all of it is held in memory.
const maxPlainFormBytes = 2 << 20

// Form reads typed values, and remembers the first that it could not read.
type Form struct {
	Values url.Values
	Err    error
}

func (v *Visit) readForm(limit int64) error {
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
	v.Form = &Form{Values: request.PostForm}
	return nil
}

// UploadedFile reads the file sent in a field, and is nil if none was chosen.
func (v *Visit) UploadedFile(name string) ([]byte, error) {
	file, _, err := v.Request().FormFile(name)
	if errors.Is(err, http.ErrMissingFile) || errors.Is(err, http.ErrNotMultipart) {
		return nil, nil
	} else if err != nil {
		return nil, fault.Malformed("unreadable_form")
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(file)
}

// Raw is a value exactly as it was typed, as a password must be.
func (f *Form) Raw(name string) string { return f.Values.Get(name) }

// Text is a value without the spaces around it, and with plain line ends.
func (f *Form) Text(name string) string {
	return strings.ReplaceAll(strings.TrimSpace(f.Raw(name)), "\r\n", "\n")
}

// List is every value sent under a name.
func (f *Form) List(name string) []string { return f.Values[name] }

// Checked reports whether a field has any value.
func (f *Form) Checked(name string) bool { return f.Raw(name) != "" }

// Number is a whole number, or fallback for an empty field.
func (f *Form) Number(name string, fallback int) int {
	if number := f.OptionalNumber(name); number != nil {
		return *number
	}
	return fallback
}

// OptionalNumber is a whole number, or nil for an empty field.
func (f *Form) OptionalNumber(name string) *int {
	if f.Text(name) == "" {
		return nil
	}
	number, err := strconv.ParseInt(f.Text(name), 10, 32)
	if err != nil {
		f.Reject(fault.Invalid(name, "not_whole_number"))
		return nil
	}
	return new(int(number))
}

// Decimal takes a comma for the point too, and is fallback for an empty field.
func (f *Form) Decimal(name string, fallback float64) float64 {
	if f.Text(name) == "" {
		return fallback
	}
	const largest = 1e9
	number, err := textenc.ParseDecimal(f.Text(name))
	if sensible := number > -largest && number < largest; err != nil || !sensible {
		f.Reject(fault.Invalid(name, "not_number"))
		return fallback
	}
	return number
}

// Moment reads a "datetime-local" field in the zone that the page showed beside
// it. An empty field is the zero time.
func (f *Form) Moment(name string) time.Time {
	if f.Text(name) == "" {
		return time.Time{}
	}
	zone := loadZone(f.Text(name + zoneSuffix))
	for _, layout := range []string{momentLayout, momentLayout + ":05", "2006-01-02 15:04"} {
		if moment, err := time.ParseInLocation(layout, f.Text(name), zone); err == nil {
			return moment.UTC()
		}
	}
	f.Reject(fault.Invalid(name, "not_moment"))
	return time.Time{}
}

// Forget makes a form that is shown again start afresh, without what was typed.
func (f *Form) Forget() { f.Values.Del(formField) }

// Reject sets Err, unless an earlier value has.
func (f *Form) Reject(err error) {
	if f.Err == nil {
		f.Err = err
	}
}

// Package fault is how services refuse a request. An Error has a stable code
// for programs and a translated message for people, and its kind is mapped to
// an HTTP status here and nowhere else.
//
// The message of code c is the translation "error.c". Constructors take its
// placeholders as name, value pairs.
package fault

import (
	"context"
	"errors"
	"math"
	"net/http"
	"time"

	"github.com/damiera/damiera/internal/platform/i18n"
)

// Kind says whose fault an error is, and whether trying again can help.
type Kind uint8

// The kinds of error.
const (
	KindInternal Kind = iota
	KindMalformed
	KindUnauthenticated
	KindForbidden
	KindNotFound
	KindWrongMethod
	KindConflict
	KindTooLarge
	KindInvalid
	KindRateLimited
	KindUnavailable
)

var statuses = [...]int{
	KindInternal:        http.StatusInternalServerError,
	KindMalformed:       http.StatusBadRequest,
	KindUnauthenticated: http.StatusUnauthorized,
	KindForbidden:       http.StatusForbidden,
	KindNotFound:        http.StatusNotFound,
	KindWrongMethod:     http.StatusMethodNotAllowed,
	KindConflict:        http.StatusConflict,
	KindTooLarge:        http.StatusRequestEntityTooLarge,
	KindInvalid:         http.StatusUnprocessableEntity,
	KindRateLimited:     http.StatusTooManyRequests,
	KindUnavailable:     http.StatusServiceUnavailable,
}

// Error is a refusal that can be shown to the caller.
type Error struct {
	Kind Kind
	Code string
	// Field is the JSON name of the input at fault, such as "rules.wins".
	Field string
	// Key replaces the translation "error.CODE" when it is set.
	Key  string
	Args []any
	// Extra holds further members of the API's problem document.
	Extra      map[string]any
	RetryAfter time.Duration
	// Cause is for the log, never for the caller.
	Cause error
}

// Status is the HTTP status of the error.
func (e *Error) Status() int { return statuses[e.Kind] }

// Message explains the error to a person.
func (e *Error) Message(lang i18n.Language) string {
	if e.Key != "" {
		return lang.T(e.Key, e.Args...)
	}
	return lang.T("error."+e.Code, e.Args...)
}

// RetrySeconds is the value of a Retry-After header, or 0 for none.
func (e *Error) RetrySeconds() int { return int(math.Ceil(e.RetryAfter.Seconds())) }

func (e *Error) Error() string {
	text := e.Message(i18n.English)
	if e.Field != "" {
		text = e.Field + ": " + text
	}
	if e.Cause != nil {
		text += " (" + e.Cause.Error() + ")"
	}
	return text
}

func (e *Error) Unwrap() error { return e.Cause }

// With adds a member to the error's problem document.
func (e *Error) With(name string, value any) *Error {
	if e.Extra == nil {
		e.Extra = map[string]any{}
	}
	e.Extra[name] = value
	return e
}

// Malformed refuses a request that could not be read.
func Malformed(code string, args ...any) *Error {
	return &Error{Kind: KindMalformed, Code: code, Args: args}
}

// Invalid refuses the value of a field.
func Invalid(field, code string, args ...any) *Error {
	return &Error{Kind: KindInvalid, Code: code, Field: field, Args: args}
}

// Unauthenticated refuses a caller who has not shown who they are.
func Unauthenticated(code string, args ...any) *Error {
	return &Error{Kind: KindUnauthenticated, Code: code, Args: args}
}

// Forbidden refuses a caller who may not do what they ask.
func Forbidden(code string, args ...any) *Error {
	return &Error{Kind: KindForbidden, Code: code, Args: args}
}

// NotFound says that there is no such thing. Its code is "not_found", and its
// message the translation "error.not_found.THING".
func NotFound(thing string) *Error {
	return &Error{Kind: KindNotFound, Code: "not_found", Key: "error.not_found." + thing}
}

// Conflict refuses an act that the present state does not allow.
func Conflict(code string, args ...any) *Error {
	return &Error{Kind: KindConflict, Code: code, Args: args}
}

// TooLarge refuses a body of more than limit bytes.
func TooLarge(limit int64) *Error {
	return &Error{Kind: KindTooLarge, Code: "too_large", Args: []any{"Max", limit}}
}

// RateLimited asks the caller to wait.
func RateLimited(wait time.Duration) *Error {
	e := &Error{Kind: KindRateLimited, Code: "rate_limited", RetryAfter: max(wait, time.Second)}
	e.Args = []any{"Count", e.RetrySeconds()}
	return e
}

// Unavailable says that the service cannot work now, but will again.
func Unavailable(cause error) *Error {
	return &Error{Kind: KindUnavailable, Code: "unavailable", RetryAfter: 2 * time.Second, Cause: cause}
}

// From returns the Error in err's chain, or else wraps err as an internal one.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return TooLarge(tooLarge.Limit)
	}
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		return Unavailable(err)
	}
	return &Error{Kind: KindInternal, Code: "internal", Cause: err}
}

// Is reports whether err is an Error with the given code.
func Is(err error, code string) bool {
	known, ok := errors.AsType[*Error](err)
	return ok && known.Code == code
}

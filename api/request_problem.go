package api

import (
	"cmp"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/validation"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
)

const maxDetails = 5

func init() {
	huma.NewError = func(status int, message string, causes ...error) huma.StatusError {
		return requestProblem(i18n.English, status, message, causes)
	}
	huma.NewErrorWithContext = func(ctx huma.Context, status int, message string, causes ...error) huma.StatusError {
		return requestProblem(i18n.Match(ctx.Header("Accept-Language")), status, message, causes)
	}
}

// requestProblem describes what the framework refuses before a handler is called.
func requestProblem(lang i18n.Language, status int, message string, causes []error) huma.StatusError {
	code := "invalid_request"
	switch status {
	case http.StatusRequestEntityTooLarge:
		code = "too_large"
	case http.StatusRequestTimeout:
		code = "request_timeout"
	case http.StatusBadRequest, http.StatusInternalServerError: // The framework's word for a body that breaks off.
		status, code = http.StatusBadRequest, "malformed_request"
	}
	var field string
	var details []string
	for _, cause := range causes[:min(len(causes), maxDetails)] {
		// A detail's value is left out: it may be a password.
		if detail, ok := errors.AsType[*huma.ErrorDetail](cause); ok {
			_, place, _ := strings.Cut(detail.Location, ".")
			text, member := translate(lang, detail.Message)
			place = strings.Trim(place+"."+member, ".")
			field = cmp.Or(field, place)
			details = append(details, strings.TrimPrefix(place+": "+text, ": "))
		}
	}
	if len(details) == 0 {
		text, _ := translate(lang, message)
		details = append(details, text)
	}
	problem := fault.NewProblem(status, code, "", strings.Join(details, " "))
	problem.Field = field
	return problem
}

// phrase is a message that reaches us only as English text, and the translation "error.KEY" that replaces it.
type phrase struct {
	format, key string
	// placeholders name what the format's verbs stand for. "Member" is the part of the object that is at fault.
	placeholders string
}

// Of two phrases that fit, the first is taken.
var phrases = []phrase{
	{notUTF8, "json.not_utf8", "Line Column"},
	{holdsNULCharacter, "json.nul", ""},
	{endsEarly, "json.ends_early", "Line Column"},
	{unexpectedCharacter, "json.unexpected", "Character Line Column"},
	{nestedTooDeep, "json.too_deep", ""},
	{numberDoesNotFit, "json.number", "Member"},

	{"request body is required", "request.no_body", ""},
	{"request body is too large limit=%d bytes", "too_large", "Max"},
	{"request body read timeout", "incomplete_body", ""},
	{"cannot read request body", "incomplete_body", ""},
	{"required %s parameter is missing", "required", "Place"},
	{"invalid integer", "request.integer", ""},
	{"invalid float", "request.number", ""},
	{"invalid boolean", "request.boolean", ""},
	{"invalid date/time for format %s", "request.time", "Layout"},

	{validation.MsgUnexpectedProperty, "request.unknown_field", ""},
	{validation.MsgExpectedRequiredProperty, "required", "Member"},
	{validation.MsgExpectedBoolean, "request.boolean", ""},
	{validation.MsgExpectedInteger, "request.integer", ""},
	{validation.MsgExpectedNumber, "request.number", ""},
	{validation.MsgExpectedString, "request.string", ""},
	{validation.MsgExpectedArray, "request.array", ""},
	{validation.MsgExpectedObject, "request.object", ""},
	{validation.MsgExpectedRFC3339DateTime, "request.time", ""},
	{validation.MsgExpectedOneOf, "unknown_value", "Choices"},
	{validation.MsgExpectedMinimumNumber, "request.minimum", "Min"},
	{validation.MsgExpectedMaximumNumber, "request.maximum", "Max"},
	{validation.MsgExpectedMinLength, "too_short", "Min"},
	{validation.MsgExpectedMaxLength, "too_long", "Max"},
	{validation.MsgExpectedMinItems, "request.too_few", "Min"},
	{validation.MsgExpectedMaxItems, "request.too_many", "Max"},
	{validation.MsgExpectedArrayItemsUnique, "request.repeated", ""},
	{validation.MsgExpectedMatchPattern, "request.pattern", "Pattern"},

	{"%s", "request.other", "Cause"},
}

var phrasePatterns = sync.OnceValue(func() (patterns []*regexp.Regexp) {
	verb := regexp.MustCompile(`%[dsvq]`)
	for _, p := range phrases {
		patterns = append(patterns, regexp.MustCompile("(?s)^"+verb.ReplaceAllString(regexp.QuoteMeta(p.format), "(.*)")+"$"))
	}
	return patterns
})

// translate says a message in a language, and returns the member that it blames, if any.
func translate(lang i18n.Language, message string) (text, member string) {
	i := slices.IndexFunc(phrasePatterns(), func(pattern *regexp.Regexp) bool { return pattern.MatchString(message) })
	values := phrasePatterns()[i].FindStringSubmatch(message)[1:]
	var args []any
	for n, name := range strings.Fields(phrases[i].placeholders) {
		if args = append(args, name, values[n]); name == "Member" {
			member = values[n]
		}
	}
	return lang.T("error."+phrases[i].key, args...), member
}

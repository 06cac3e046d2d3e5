package fault

import (
	"encoding/json"
	"net/http"

	"github.com/damiera/damiera/internal/platform/i18n"
)

// Problem is an error as the API sends it: an RFC 9457 problem document.
type Problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Code   string `json:"code" doc:"A stable name for the cause."`
	Detail string `json:"detail" doc:"The cause in words, in the language of Accept-Language."`
	Field  string `json:"field,omitempty" doc:"The input at fault, such as rules.wins."`

	extra map[string]any
}

// Problem describes the error in a language.
func (e *Error) Problem(lang i18n.Language) *Problem {
	problem := NewProblem(e.Status(), e.Code, e.Field, e.Message(lang))
	problem.extra = e.Extra
	return problem
}

// NewProblem describes an error whose message is already made.
func NewProblem(status int, code, field, message string) *Problem {
	if field != "" {
		message = field + ": " + message
	}
	return &Problem{
		Type: "about:blank", Title: http.StatusText(status), Status: status,
		Code: code, Detail: message, Field: field,
	}
}

// MarshalJSON writes the standard members, then the error's own.
func (p *Problem) MarshalJSON() ([]byte, error) {
	type standard Problem
	document, err := json.Marshal((*standard)(p))
	if err != nil || len(p.extra) == 0 {
		return document, err
	}
	extra, err := json.Marshal(p.extra)
	if err != nil {
		return nil, err
	}
	document[len(document)-1] = ','
	return append(document, extra[1:]...), nil
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus is the HTTP status to send.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType is the media type to send.
func (p *Problem) ContentType(string) string { return "application/problem+json" }

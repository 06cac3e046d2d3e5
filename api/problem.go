package api

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/fault"
	"github.com/damiera/damiera/internal/i18n"
)

const maxDetails = 5

func init() { huma.NewError = requestProblem }

// requestProblem describes what the framework refuses before a handler is called.
func requestProblem(status int, message string, causes ...error) huma.StatusError {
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
			_, name, _ := strings.Cut(detail.Location, ".")
			field = cmp.Or(field, name)
			details = append(details, cmp.Or(name, detail.Location)+": "+detail.Message)
		}
	}
	problem := fault.NewProblem(status, code, "", cmp.Or(strings.Join(details, "; "), message))
	problem.Field = field
	return problem
}

// problemFor describes an error to the caller, and sets the headers that go with it.
func problemFor(c echo.Context, err error) *fault.Problem {
	failure := fault.From(err)
	fault.Note(c.Request().Context(), failure)
	header := c.Response().Header()
	if seconds := failure.RetrySeconds(); seconds > 0 {
		header.Set("Retry-After", strconv.Itoa(seconds))
	}
	if failure.Kind == fault.KindUnauthenticated {
		header.Set("WWW-Authenticate", "Bearer")
	}
	return failure.Problem(i18n.Match(c.Request().Header.Get("Accept-Language")))
}

// WriteProblem answers a request with the problem document of an error.
func WriteProblem(c echo.Context, err error) error {
	problem := problemFor(c, err)
	document, err := json.Marshal(problem)
	if err != nil {
		return err
	}
	return c.Blob(problem.Status, problem.ContentType(""), document)
}

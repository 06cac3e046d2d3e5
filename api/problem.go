package api

import (
	"encoding/json"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
)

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

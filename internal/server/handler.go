// Package server puts the API and the pages behind one HTTP server.
package server

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/api"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/fault"
	"github.com/damiera/damiera/internal/jobs"
)

const maxAddressLength = 4096

// Handler returns every route of the site. Call it before the app runs.
func Handler(a *app.App) (*echo.Echo, error) {
	e := echo.New()
	e.IPExtractor = echo.ExtractIPDirect()
	e.Use(guard(a))
	e.GET("/healthz", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	mountPages(e, a)
	return e, api.Mount(e, a)
}

// guard refuses unreadable addresses, and logs what goes wrong on the server's side.
func guard(a *app.App) echo.MiddlewareFunc {
	behindHTTPS := strings.HasPrefix(a.Config.PublicURL, "https://")
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			var failure *fault.Error
			request := c.Request()
			c.SetRequest(request.WithContext(fault.Noting(request.Context(), &failure)))
			if behindHTTPS {
				request.Header.Set(echo.HeaderXForwardedProto, "https")
			}
			err := checkAddress(request.URL)
			if err == nil {
				err = jobs.Safely(func() error { return next(c) })
			}
			if err != nil && c.Response().Committed {
				panic(http.ErrAbortHandler)
			}
			if err != nil {
				err = api.WriteProblem(c, err)
			}
			if failure != nil && failure.Kind == fault.KindInternal {
				a.Log.Error("a request failed", "route", c.Path(), "error", failure.Cause)
			}
			return err
		}
	}
}

func checkAddress(address *url.URL) error {
	query, err := url.QueryUnescape(address.RawQuery)
	if err != nil || fault.CheckText("", address.Path+query, 0, maxAddressLength) != nil {
		return fault.Malformed("bad_address")
	}
	return nil
}

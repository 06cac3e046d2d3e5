// Package server puts the API and the pages behind one HTTP server.
package server

import (
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/api"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/fault"
	"github.com/damiera/damiera/internal/jobs"
	"github.com/damiera/damiera/internal/web"
)

const (
	maxAddressLength = 4096

	contentSecurityPolicy = "default-src 'self'; object-src 'none'; base-uri 'none'; " +
		"form-action 'self'; frame-ancestors 'none'"
)

// Handler returns every route of the site. Call it before the app runs.
func Handler(a *app.App) *echo.Echo {
	behindHTTPS := strings.HasPrefix(a.Config.PublicURL, "https://")
	g := &guard{App: a, proxies: a.Config.TrustedProxies, headers: securityHeaders(behindHTTPS)}
	e := echo.New()
	e.IPExtractor, e.SchemeExtractor = g.proxies.clientAddress, g.proxies.scheme
	if behindHTTPS {
		e.SchemeExtractor = func(*http.Request) string { return "https" }
	}
	e.Use(g.wrap)
	mountHealth(e, a)
	web.Mount(e, a)
	api.Mount(e, a)
	return e
}

func securityHeaders(behindHTTPS bool) http.Header {
	header := http.Header{
		"Content-Security-Policy": {contentSecurityPolicy},
		"X-Content-Type-Options":  {"nosniff"},
		"Referrer-Policy":         {"same-origin"},
	}
	if behindHTTPS {
		header.Set("Strict-Transport-Security", "max-age=31536000")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
	}
	return header
}

// guard is what every request passes through. It is a single middleware because every move pays for it.
type guard struct {
	*app.App
	proxies proxies
	headers http.Header
}

func (g *guard) wrap(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		seen := &exchange{began: time.Now(), id: g.proxies.requestID(c.Request())}
		header := c.Response().Header()
		for name, values := range g.headers {
			header[name] = values
		}
		header[requestIDHeader] = []string{seen.id}
		defer g.record(c, seen)
		defer pace(fault.Noting(c.Request().Context(), &seen.failure), c).stop()

		err := checkAddress(c.Request().URL)
		if err == nil {
			err = jobs.Safely(func() error { return next(c) })
		}
		if err == nil {
			return nil
		}
		if c.Response().Committed {
			// Only a cut connection can tell the client that the answer is incomplete.
			seen.cutBy = err
			panic(http.ErrAbortHandler)
		}
		_ = api.WriteProblem(c, err) // The caller has gone.
		return nil
	}
}

func checkAddress(address *url.URL) error {
	query, err := url.QueryUnescape(address.RawQuery)
	if err != nil || fault.CheckText("", address.Path+query, 0, maxAddressLength) != nil {
		return fault.Malformed("bad_address")
	}
	return nil
}

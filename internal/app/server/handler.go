// Package server puts the API and the pages behind one HTTP server.
package server

import (
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/api"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/platform/compression"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/jobs"
	"github.com/damiera/damiera/internal/platform/once"
	"github.com/damiera/damiera/internal/web"
)

const (
	maxAddressLength  = 4096
	dropReceiptsEvery = 10 * time.Minute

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
	e.Use(g.wrap, compression.Middleware(mayBeSteered))
	// HEAD is answered by GET's handler, and the HTTP server drops the body.
	e.OnAddRouteHandler = func(_ string, route echo.Route, handler echo.HandlerFunc, middleware []echo.MiddlewareFunc) {
		if route.Method == http.MethodGet {
			e.HEAD(route.Path, handler, middleware...)
		}
	}
	a.Sweep("drop receipts", dropReceiptsEvery, once.In(a.Core).Tidy)
	mountHealth(e, a)
	web.Site.Mount(e, a)
	api.Mount(e, a)
	// This comes last, so that it keeps only what the handlers write.
	e.Use(shareAmongStrangers(a))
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

		err := jobs.Safely(func() error {
			if err := checkAddress(c.Request().URL); err != nil {
				return g.refuseAddress(c, err)
			}
			return next(c)
		})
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
	refusal := fault.Malformed("bad_address", "Max", maxAddressLength)
	query, err := url.QueryUnescape(address.RawQuery)
	switch text := address.Path + query; {
	case err != nil:
		refusal.Key = "error.address_bad_escape"
	case utf8.RuneCountInString(text) > maxAddressLength:
		refusal.Key = "error.address_too_long"
	case fault.CheckText("", text, 0, maxAddressLength) == nil:
		return nil
	}
	return refusal
}

// refuseAddress answers a program with a problem document, and a person with a page.
func (g *guard) refuseAddress(c echo.Context, err error) error {
	if strings.HasPrefix(c.Request().URL.Path, "/api/") {
		return err
	}
	c.Request().URL = &url.URL{Path: "/"} // The page's links and forms would lead back to the address.
	return web.Site.WriteError(c, g.App, err)
}

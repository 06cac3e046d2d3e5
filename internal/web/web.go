// Package web serves the pages. A handler reads a form, calls a service and
// renders a template or redirects; rules and permissions live in the services.
//
// Each area adds its routes and template functions from its own files, with
// addRoutes and addFuncs.
package web

import (
	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/platform/fault"
)

// maxFormBytes limits every form that is not an upload.
const maxFormBytes = 64 << 10

// handler answers one request. An error that it returns becomes an error page.
type handler func(v *visit) error

// router adds routes that share the pages' sessions, limits, CSRF check and guard against repeats.
type router struct {
	echo *echo.Echo
	app  *app.App
}

var routeSets []func(router)

// addRoutes is called from an init function with an area's routes.
func addRoutes(add func(router)) { routeSets = append(routeSets, add) }

// Mount adds every page to e.
func Mount(e *echo.Echo, a *app.App) {
	r := router{echo: e, app: a}
	for _, add := range routeSets {
		add(r)
	}
	e.RouteNotFound("/*", r.serve(func(*visit) error { return fault.NotFound("page") }))
}

// WriteError answers a request with the page of an error.
func WriteError(c echo.Context, a *app.App, err error) error {
	return router{app: a}.serve(func(*visit) error { return err })(c)
}

func (r router) get(path string, h handler) { r.echo.GET(path, r.serve(h)) }

func (r router) post(path string, h handler) { r.echo.POST(path, r.serve(withForm(maxFormBytes, h))) }

// upload is post for a form of up to limit bytes, which may hold files. A
// stranger is turned away before any of it is read.
func (r router) upload(path string, limit int64, h handler) {
	r.echo.POST(path, r.serve(signedIn(withForm(limit, h))))
}

func withForm(limit int64, h handler) handler {
	return func(v *visit) error {
		request := v.Request()
		defer func() {
			if request.MultipartForm != nil {
				_ = request.MultipartForm.RemoveAll()
			}
		}()
		if err := v.readForm(limit); err != nil {
			return err
		}
		if err := v.checkCSRF(); err != nil {
			return err
		}
		return v.actOnce(h)
	}
}

func (r router) serve(h handler) echo.HandlerFunc {
	return func(c echo.Context) error {
		v := newVisit(c, r.app)
		if err := v.recognise(); err != nil {
			return v.fail(err)
		}
		if err := h(v); err != nil {
			return v.fail(err)
		}
		return nil
	}
}

package ui

import (
	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/platform/fault"
)

// MaxFormBytes limits every form that is not an upload.
const MaxFormBytes = 64 << 10

// Handler answers one request. An error that it returns becomes an error page.
type Handler func(v *Visit) error

// Router adds routes that share the pages' sessions, limits, CSRF check and guard against repeats.
type Router struct {
	echo         *echo.Echo
	app          *app.App
	site         *Site
	repeatable   bool
	harmless     bool
	invitable    bool
	forStrangers bool
	fromAnywhere bool
}

// Get adds a page.
func (r Router) Get(path string, h Handler) { r.echo.GET(path, r.serve(r.gated(path, h))) }

// GetCommon adds a page whose data is Common, so that readers who are known share it too.
func (r Router) GetCommon(path string, h Handler) {
	r.echo.GET(path, r.serve(r.withOwnParts(r.gated(path, h))))
}

// Post adds what answers a form.
func (r Router) Post(path string, h Handler) {
	r.echo.POST(path, r.serve(r.withForm(MaxFormBytes, r.gated(path, h))))
}

// Upload is Post for a form of up to limit bytes, which may hold files. A
// stranger is turned away before any of it is read.
func (r Router) Upload(path string, limit int64, h Handler) {
	r.echo.POST(path, r.serve(SignedIn(r.withForm(limit, r.gated(path, h)))))
}

// Repeatable is for a form that comes to the same end however often it is sent,
// and so needs no guard against repeats.
func (r Router) Repeatable() Router {
	r.repeatable = true
	return r
}

// Harmless is for a repeatable form that only changes how the site is shown to its sender. Written
// with csrfHarmless, it may stand on a page that strangers share, and then only its origin is checked.
func (r Router) Harmless() Router {
	r.repeatable, r.harmless = true, true
	return r
}

// FromAnywhere is for a repeatable form that other sites and programs may post, with no CSRF
// check. Its handler must act on a secret in the request alone, and never as the viewer.
func (r Router) FromAnywhere() Router {
	r.repeatable, r.fromAnywhere = true, true
	return r
}

// Invitable is for a route of a tournament that an outsider may use with its invitation's code.
func (r Router) Invitable() Router {
	r.invitable = true
	return r
}

// gated goes inside the guard against repeats, so that a form which takes something from its sender's sight can be sent twice.
func (r Router) gated(path string, h Handler) Handler {
	gate := app.GateFor(path)
	if gate == nil {
		return h
	}
	return func(v *Visit) error {
		id := v.Param(gate.Parameter)
		err := v.App.Pass(v.Ctx, gate, v.Viewer, id, v.Response().Header())
		if r.invitable && fault.Is(err, "not_found") {
			err = v.App.DB.Read(v.Ctx).RequireInvited(id, v.Form.Text("code"))
			v.Invited = err == nil
		}
		if err != nil {
			return err
		}
		return h(v)
	}
}

func (r Router) withForm(limit int64, h Handler) Handler {
	return func(v *Visit) error {
		request := v.Request()
		defer func() {
			if request.MultipartForm != nil {
				_ = request.MultipartForm.RemoveAll()
			}
		}()
		if err := v.readForm(limit); err != nil {
			return err
		}
		if err := v.checkCSRF(r.harmless); err != nil && !r.fromAnywhere {
			return err
		}
		if r.repeatable {
			return h(v)
		}
		return v.actOnce(h)
	}
}

func (r Router) serve(h Handler) echo.HandlerFunc {
	return func(c echo.Context) error {
		if r.forStrangers {
			c.Request().Header.Del("Cookie")
		}
		v := newVisit(c, r.app, r.site)
		v.cookieless = r.forStrangers
		if err := v.recognise(); err != nil {
			return v.fail(err)
		}
		if err := h(v); err != nil {
			return v.fail(err)
		}
		return nil
	}
}

package web

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
)

// visit is one request, with what is known about the person who made it.
type visit struct {
	echo.Context
	ctx  context.Context
	app  *app.App
	lang i18n.Language
	// viewer is the zero Actor for a stranger.
	viewer auth.Actor
	// form is the posted form, or the query string of a GET.
	form *form

	csrf    string
	notice  string
	refusal *fault.Error
	drawing drawing
}

func newVisit(c echo.Context, a *app.App) *visit {
	v := &visit{Context: c, app: a, ctx: c.Request().Context(), form: &form{values: c.QueryParams()}}
	v.lang = i18n.Match(v.cookie(languageCookie), c.Request().Header.Get("Accept-Language"))
	return v
}

func (v *visit) t(key string, args ...any) string { return v.lang.T(key, args...) }

// scripted reports whether a script made the request, to send a form or to
// refresh part of a page that stays open.
func (v *visit) scripted() bool { return v.Request().Header.Get("Damiera-Script") != "" }

// outcome answers a form that a script sent.
type outcome struct {
	Location string `json:"location,omitempty"`
	Notice   string `json:"notice,omitempty"`
	Error    string `json:"error,omitempty"`
}

// redirect sends the browser to a path of this site.
func (v *visit) redirect(path string) error {
	if v.scripted() && v.posted() {
		return v.JSON(http.StatusOK, outcome{Location: path, Notice: v.notice})
	}
	if v.notice != "" {
		v.setCookie(flashCookie, url.QueryEscape(v.notice), flashLife)
	}
	return v.Redirect(http.StatusSeeOther, path)
}

// done redirects, and shows the text under key on the page that follows.
func (v *visit) done(path, key string, args ...any) error {
	v.notice = v.t(key, args...)
	return v.redirect(path)
}

// refuse answers a form that failed by calling the handler that showed it. The
// page then has the error's status and message, and keeps what was typed.
func (v *visit) refuse(err error, show handler) error {
	refusal := fault.From(err)
	if refusal.Kind == fault.KindInternal || v.scripted() {
		return err
	}
	v.refusal = refusal
	return show(v)
}

// fail answers with an error page.
func (v *visit) fail(err error) error {
	problem := fault.From(err)
	fault.Note(v.ctx, problem)
	if v.Response().Committed {
		return nil
	}
	if problem.Code == "unauthenticated" {
		return v.redirect(loginPath(v.here()))
	}
	message := sentence(problem.Message(v.lang))
	v.refusal, v.drawing.refusalShown = problem, true
	if v.scripted() {
		return v.JSON(v.status(), outcome{Error: message})
	}
	if err := v.render("error", map[string]any{"Status": problem.Status(), "Message": message}); err != nil {
		fault.Note(v.ctx, fault.From(err))
		return v.String(v.status(), message)
	}
	return nil
}

// status is that of the page about to be sent, and sets the headers it calls for.
func (v *visit) status() int {
	if v.refusal == nil {
		return http.StatusOK
	}
	if seconds := v.refusal.RetrySeconds(); seconds > 0 {
		v.Response().Header().Set("Retry-After", strconv.Itoa(seconds))
	}
	return v.refusal.Status()
}

func (v *visit) posted() bool { return v.Request().Method == http.MethodPost }

// headOnly reports whether the answer's body will be thrown away.
func (v *visit) headOnly() bool { return v.Request().Method == http.MethodHead }

// here is the page that the person is looking at: after a POST, the one that
// held the form.
func (v *visit) here() string {
	if !v.posted() {
		return localPath(v.Request().URL.RequestURI(), "/")
	}
	if page := v.form.raw(pageField); page != "" {
		return localPath(page, "/")
	}
	from, err := url.Parse(v.Request().Referer())
	if err != nil {
		return "/"
	}
	return localPath(from.RequestURI(), "/")
}

// hereOr is here, unless the request does not say where it came from.
func (v *visit) hereOr(fallback string) string {
	if here := v.here(); here != "/" {
		return here
	}
	return fallback
}

// localPath returns path if a browser would take it for one on this site.
func localPath(path, fallback string) string {
	unsafe := strings.ContainsFunc(path, func(r rune) bool { return r == '\\' || unicode.IsControl(r) })
	if unsafe || !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") {
		return fallback
	}
	return path
}

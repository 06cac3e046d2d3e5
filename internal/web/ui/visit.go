package ui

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

// Visit is one request, with what is known about the person who made it.
type Visit struct {
	echo.Context
	Ctx  context.Context
	App  *app.App
	Lang i18n.Language
	// Viewer is the zero Actor for a stranger.
	Viewer auth.Actor
	// Invited says that the viewer is an outsider, whom only an invitation's code let in.
	Invited bool
	// Form is the posted form, or the query string of a GET.
	Form *Form
	// Notice is shown on the page that a redirect leads to.
	Notice string
	// Refusal is why the form that is being shown again failed.
	Refusal *fault.Error

	site      *Site
	csrf      string
	ownMark   string
	rendering renderState
	// An embedded page is one that another site may frame.
	embedded, cookieless bool
}

func newVisit(c echo.Context, a *app.App, site *Site) *Visit {
	v := &Visit{Context: c, App: a, site: site, Ctx: c.Request().Context(), Form: &Form{Values: c.QueryParams()}}
	v.Lang = i18n.Match(v.cookie(languageCookie), c.Request().Header.Get("Accept-Language"))
	return v
}

// T is the text under key in the reader's language.
func (v *Visit) T(key string, args ...any) string { return v.Lang.T(key, args...) }

// TextOr is the text under key, or fallback where none has been written.
func (v *Visit) TextOr(key, fallback string) string {
	if !v.Lang.Has(key) {
		return fallback
	}
	return v.T(key)
}

const scriptHeader = "Damiera-Script"

// Scripted reports whether a script made the request, to send a form or to
// refresh part of a page that stays open.
func (v *Visit) Scripted() bool { return v.Request().Header.Get(scriptHeader) != "" }

// outcome answers a form that a script sent.
type outcome struct {
	Location string `json:"location,omitempty"`
	Notice   string `json:"notice,omitempty"`
	Error    string `json:"error,omitempty"`
}

// Redirect sends the browser to a path of this site.
func (v *Visit) Redirect(path string) error {
	if v.Scripted() && v.Posted() {
		return v.JSON(http.StatusOK, outcome{Location: path, Notice: v.Notice})
	}
	if v.Notice != "" {
		v.setCookie(flashCookie, url.QueryEscape(v.Notice), flashLife)
	}
	return v.Context.Redirect(http.StatusSeeOther, path)
}

// Done redirects, and shows the text under key on the page that follows.
func (v *Visit) Done(path, key string, args ...any) error {
	v.Notice = v.T(key, args...)
	return v.Redirect(path)
}

// Refuse answers a form that failed by calling the handler that showed it. The
// page then has the error's status and message, and keeps what was typed.
func (v *Visit) Refuse(err error, show Handler) error {
	refusal := fault.From(err)
	if refusal.Kind == fault.KindInternal || v.Scripted() {
		return err
	}
	v.Refusal = refusal
	return show(v)
}

// OmitRefusal keeps the layout from showing the refusal, for a page that tells it in its own way.
func (v *Visit) OmitRefusal() { v.rendering.refusalShown = true }

// fail answers with an error page.
func (v *Visit) fail(err error) error {
	problem := fault.From(err)
	fault.Note(v.Ctx, problem)
	if v.Response().Committed {
		return nil
	}
	switch problem.Code {
	case "unauthenticated":
		return v.Redirect(LoginPath(v.Here()))
	case "not_for_visitors":
		return v.Redirect("/register?next=" + url.QueryEscape(v.Here()))
	}
	message := Sentence(problem.Message(v.Lang))
	v.Refusal, v.rendering.refusalShown = problem, true
	if v.Scripted() {
		return v.JSON(v.status(), outcome{Error: message})
	}
	if err := v.Render("error", map[string]any{"Status": problem.Status(), "Message": message}); err != nil {
		fault.Note(v.Ctx, fault.From(err))
		return v.String(v.status(), message)
	}
	return nil
}

// status is that of the page about to be sent, and sets the headers it calls for.
func (v *Visit) status() int {
	if v.Refusal == nil {
		return http.StatusOK
	}
	if seconds := v.Refusal.RetrySeconds(); seconds > 0 {
		v.Response().Header().Set("Retry-After", strconv.Itoa(seconds))
	}
	return v.Refusal.Status()
}

// Posted reports whether the request sent a form.
func (v *Visit) Posted() bool { return v.Request().Method == http.MethodPost }

// headOnly reports whether the answer's body will be thrown away.
func (v *Visit) headOnly() bool { return v.Request().Method == http.MethodHead }

// Here is the page that the person is looking at: after a POST, the one that
// held the form.
func (v *Visit) Here() string {
	if !v.Posted() {
		return localPath(v.Request().URL.RequestURI(), "/")
	}
	if page := v.Form.Raw(pageField); page != "" {
		return localPath(page, "/")
	}
	from, err := url.Parse(v.Request().Referer())
	if err != nil {
		return "/"
	}
	return localPath(from.RequestURI(), "/")
}

// PageQuery is the query of Here, which a refused form's own address lacks.
func (v *Visit) PageQuery() url.Values {
	_, text, _ := strings.Cut(v.Here(), "?")
	query, _ := url.ParseQuery(text) // What can be read of it is enough.
	return query
}

// HereOr is Here, unless the request does not say where it came from.
func (v *Visit) HereOr(fallback string) string {
	if here := v.Here(); here != "/" {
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

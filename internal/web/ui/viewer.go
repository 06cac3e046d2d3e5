package ui

import (
	"net/url"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
)

// recognise finds the viewer by the session cookie. One that is no longer good makes a stranger.
func (v *Visit) recognise() (err error) {
	session := v.cookie(accounts.CookieName)
	if session == "" {
		return nil
	}
	v.Viewer, err = v.App.Accounts.AuthenticateCookie(v.Ctx, session)
	if fault.Is(err, "unauthenticated") {
		return nil
	}
	return err
}

// KeepSession gives the browser a cookie that outlasts the session, whose end the server decides.
func (v *Visit) KeepSession(session string) {
	v.setCookie(accounts.CookieName, session, preferenceLife)
}

// ForgetSession takes that cookie away.
func (v *Visit) ForgetSession() { v.removeCookie(accounts.CookieName) }

// SignedIn sends a stranger to log in, and then back.
func SignedIn(h Handler) Handler { return requiring(auth.ScopeRead, h) }

// Organising is SignedIn for a form that only those who may organise can send.
func Organising(h Handler) Handler { return requiring(auth.ScopeOrganise, h) }

func requiring(scope auth.Scope, h Handler) Handler {
	return func(v *Visit) error {
		if err := v.Viewer.Require(scope); err != nil {
			return err
		}
		return h(v)
	}
}

// LoginPath is the login page, from which one goes on to next.
func LoginPath(next string) string { return "/login?next=" + url.QueryEscape(next) }

// Afterward is where to go after logging in or registering from this page.
func (v *Visit) Afterward() string {
	if v.under("/login", "/register") {
		return localPath(v.Form.Text("next"), "/")
	}
	return v.Here()
}

// Client is where the request came from.
func (v *Visit) Client() accounts.Client {
	return accounts.Client{Address: v.RealIP(), UserAgent: v.Request().UserAgent()}
}

// Paging is the page of a list that the address asks for.
func (v *Visit) Paging(size int) paging.Request {
	return paging.Request{Limit: size, Cursor: v.QueryParam("cursor")}
}

// absolute is a path of this site as a link to give to someone else.
func (v *Visit) absolute(path string) string {
	if public := v.App.Config.PublicURL; public != "" {
		return strings.TrimSuffix(public, "/") + path
	}
	return v.Scheme() + "://" + v.Request().Host + path
}

package web

import (
	"html/template"
	"net/url"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
)

func init() {
	addFuncs(func(v *visit) template.FuncMap {
		return template.FuncMap{
			"viewer":    func() auth.Actor { return v.viewer },
			"absolute":  v.absolute,
			"afterward": v.afterward,
		}
	})
}

// recognise finds the viewer by the session cookie. One that is no longer good makes a stranger.
func (v *visit) recognise() (err error) {
	session := v.cookie(accounts.CookieName)
	if session == "" {
		return nil
	}
	v.viewer, err = v.app.Accounts.AuthenticateCookie(v.ctx, session)
	if fault.Is(err, "unauthenticated") {
		return nil
	}
	return err
}

// signedIn sends a stranger to log in, and then back.
func signedIn(h handler) handler {
	return func(v *visit) error {
		if err := v.viewer.Require(auth.ScopeRead); err != nil {
			return err
		}
		return h(v)
	}
}

func loginPath(next string) string { return "/login?next=" + url.QueryEscape(next) }

// afterward is where to go after logging in or registering from this page.
func (v *visit) afterward() string {
	if v.under("/login", "/register") {
		return localPath(v.form.text("next"), "/")
	}
	return v.here()
}

func (v *visit) client() accounts.Client {
	return accounts.Client{Address: v.RealIP(), UserAgent: v.Request().UserAgent()}
}

// page is the page of a list that the address asks for.
func (v *visit) page(size int) paging.Request {
	return paging.Request{Limit: size, Cursor: v.QueryParam("cursor")}
}

// absolute is a path of this site as a link to give to someone else.
func (v *visit) absolute(path string) string {
	if public := v.app.Config.PublicURL; public != "" {
		return strings.TrimSuffix(public, "/") + path
	}
	return v.Scheme() + "://" + v.Request().Host + path
}

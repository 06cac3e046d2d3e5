package ui

import (
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/platform/i18n"
)

const (
	cookiePrefix   = "damiera_"
	csrfCookie     = "damiera_csrf"
	flashCookie    = "damiera_flash"
	languageCookie = "damiera_language"
	themeCookie    = "damiera_theme"
	// zoneCookie is the only one written by a script.
	zoneCookie = "damiera_zone"

	flashLife      = time.Minute
	preferenceLife = 365 * 24 * time.Hour
)

func (v *Visit) cookie(name string) string {
	cookie, err := v.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// setCookie marks a cookie Secure only behind HTTPS, since a club's phones
// reach a laptop over plain HTTP. A negative life removes the cookie.
func (v *Visit) setCookie(name, value string, life time.Duration) {
	if v.cookieless {
		return
	}
	v.SetCookie(&http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: v.Scheme() == "https",
	})
}

func (v *Visit) removeCookie(name string) { v.setCookie(name, "", -time.Second) }

// takeFlash returns, once, the text left by the request before.
func (v *Visit) takeFlash() string {
	text, _ := url.QueryUnescape(v.cookie(flashCookie))
	if text == "" || v.Scripted() || v.headOnly() {
		return ""
	}
	v.removeCookie(flashCookie)
	return text
}

// isPreference reports whether a cookie only says how pages are to look.
func isPreference(cookie *http.Cookie) bool {
	return cookie.Name == languageCookie || cookie.Name == themeCookie || cookie.Name == zoneCookie
}

// Sender is how far a request says who sent it.
type Sender int

// A stranger's answers may be shared, and a known browser's may be made from them.
const (
	Stranger Sender = iota
	// KnownBrowser has a cookie of the site that is no preference, such as a session or a flash.
	KnownBrowser
	// Program has a credential in its header.
	Program
)

// Taste is all that a stranger's pages learn from the headers of a request, unless they write a CSRF token.
func Taste(request *http.Request) (taste string, sender Sender) {
	if request.Header["Authorization"] != nil {
		return "", Program
	}
	var chosen strings.Builder
	chosen.WriteString(i18n.Match(request.Header.Get("Accept-Language")).Tag())
	if request.Header.Get(scriptHeader) != "" {
		chosen.WriteString(" script")
	}
	for _, cookie := range request.Cookies() {
		if isPreference(cookie) {
			chosen.WriteString(";" + cookie.Name + "=" + cookie.Value)
		} else if cookie.Name != csrfCookie && strings.HasPrefix(cookie.Name, cookiePrefix) {
			sender = KnownBrowser
		}
	}
	return chosen.String(), sender
}

// strangersHeader is a request's header without the cookies that tell its sender from others.
func strangersHeader(request *http.Request) http.Header {
	stranger := http.Request{Header: maps.Clone(request.Header)}
	stranger.Header.Del("Cookie")
	for _, cookie := range request.Cookies() {
		if isPreference(cookie) {
			stranger.AddCookie(cookie)
		}
	}
	return stranger.Header
}

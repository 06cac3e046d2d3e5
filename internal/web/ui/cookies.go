package ui

import (
	"crypto/rand"
	"crypto/subtle"
	"net/http"
	"net/url"
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
)

const (
	csrfCookie     = "damiera_csrf"
	flashCookie    = "damiera_flash"
	languageCookie = "damiera_language"
	themeCookie    = "damiera_theme"
	// zoneCookie is the only one written by a script.
	zoneCookie = "damiera_zone"

	csrfField      = "_csrf"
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

// csrfToken is the value that a form must send back.
func (v *Visit) csrfToken() string {
	if v.csrf == "" {
		v.csrf = v.cookie(csrfCookie)
	}
	if v.csrf == "" {
		v.csrf = rand.Text()
		v.setCookie(csrfCookie, v.csrf, preferenceLife)
	}
	return v.csrf
}

// checkCSRF wants the token, and also the browser's word on the origin: a
// neighbouring host or port can plant a cookie, but cannot forge that.
func (v *Visit) checkCSRF() error {
	token := v.cookie(csrfCookie)
	matches := subtle.ConstantTimeCompare([]byte(token), []byte(v.Form.Raw(csrfField))) == 1
	var origins http.CrossOriginProtection
	// A proxy may pass on another Host than the browser asked for.
	if public := v.App.Config.PublicURL; public != "" {
		if err := origins.AddTrustedOrigin(public); err != nil {
			return err
		}
	}
	if token == "" || !matches || origins.Check(v.Request()) != nil {
		return fault.Forbidden("csrf")
	}
	return nil
}

package ui

import (
	"cmp"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
)

// EmbedPrefix begins the path of every page that another site may frame.
const EmbedPrefix = "/embed"

// embedPolicy is that of the other pages, except that it allows frames and forbids forms.
const embedPolicy = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'"

// ForStrangers is for a route that answers everyone as it would a stranger. It neither reads nor sets a cookie.
func (r Router) ForStrangers() Router {
	r.forStrangers = true
	return r
}

// Embed adds a page for strangers at EmbedPrefix+path, which any site may frame. It has the gate
// of path and a bare layout, and takes its language and theme from its address.
func (r Router) Embed(path string, h Handler) {
	h = r.gated(path, h)
	r.echo.GET(EmbedPrefix+path, r.ForStrangers().serve(func(v *Visit) error {
		v.embedded = true
		v.Response().Header().Set("Content-Security-Policy", embedPolicy)
		language := cmp.Or(v.QueryParam("lang"), v.Lang.Tag())
		v.Lang = i18n.Match(language, v.Lang.Tag())
		if err := cmp.Or(
			fault.CheckChoice("lang", language, "en", "it"),
			fault.CheckChoice("theme", cmp.Or(v.QueryParam("theme"), "auto"), "auto", "light", "dark"),
		); err != nil {
			return err
		}
		return h(v)
	}))
}

func (v *Visit) layout() string {
	if v.embedded {
		return "embed-layout"
	}
	return "layout"
}

package ui

import (
	"html/template"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/identity"
	"github.com/damiera/damiera/internal/platform/qr"
)

func sharedRoutes(r Router) {
	r.echo.GET("/static/:version/*", serveAsset)
	r.echo.GET("/favicon.ico", func(c echo.Context) error { return c.Redirect(http.StatusFound, AssetPath("img/logo.svg")) })
	r.Harmless().Post("/preferences", setPreferences)
	r.echo.RouteNotFound("/*", r.serve(func(*Visit) error { return fault.NotFound("page") }))
}

// sharedFuncs are the template functions that belong to no area. The visit is
// filled in just before each rendering, so they read it when they are called.
func sharedFuncs(v *Visit) template.FuncMap {
	return template.FuncMap{
		// The layout.
		"content":  func() template.HTML { return v.rendering.content },
		"slot":     v.slot,
		"own":      v.own,
		"ownMark":  func() string { return v.ownMark },
		"flash":    v.takeFlash,
		"refusal":  v.unshownRefusal,
		"viewer":   func() auth.Actor { return v.Viewer },
		"mayVisit": v.MayVisit,
		"site":     func() identity.Identity { return v.App.Identity.Current() },
		"theme":    v.theme,
		"asset":    AssetPath,
		"icon":     icon,

		// Words.
		"t":        v.T,
		"textOr":   v.TextOr,
		"messages": func(prefix string) map[string]string { return v.Lang.Messages(prefix) },
		"language": func() string { return v.Lang.Tag() },
		"decimal":  v.Decimal,
		"sentence": Sentence,

		// Addresses.
		"here":      v.Here,
		"under":     v.under,
		"query":     func(name string) string { return v.QueryParam(name) },
		"withQuery": v.withQuery,
		"absolute":  v.absolute,
		"qr":        qr.SVG,
		"afterward": v.Afterward,

		// Forms.
		"csrf":         v.beginForm,
		"csrfHarmless": v.beginHarmlessForm,
		"secret":       v.secret,
		"field":        v.field,
		"options":      Options,
		"optionsOf":    v.OptionsOf,
		"seen":         v.seen,
		"sent":         func(form string) bool { return v.Form.Raw(formField) == form },

		// Times.
		"zone":      func() string { return v.Zone().String() },
		"date":      func(moment any) template.HTML { return v.TimeElement(moment, "date") },
		"datetime":  func(moment any) template.HTML { return v.TimeElement(moment, "datetime") },
		"countdown": func(moment any) template.HTML { return v.TimeElement(moment, "countdown") },
		"duration":  v.Duration,
		"now":       func() int64 { return v.Now().UnixMilli() },

		// Values.
		"dict":  Dict,
		"list":  func(items ...any) []any { return items },
		"add":   func(a, b int) int { return a + b },
		"deref": Indirect,
		"join":  strings.Join,
	}
}

package notifypages

import (
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/release"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/templates"
)

const (
	offlinePath = "/offline"
	// The colours are those of the light theme, in 00-tokens.css.
	accentColour, pageColour = "#1d5c45", "#f7f3ea"
)

func showManifest(v *ui.Visit) error {
	var icons []map[string]string
	for _, side := range []int{smallIcon, largeIcon} {
		for _, purpose := range []string{"any", "maskable"} {
			icons = append(icons, map[string]string{
				"src": iconPath(v, side), "sizes": fmt.Sprintf("%dx%[1]d", side),
				"type": "image/png", "purpose": purpose,
			})
		}
	}
	name := v.App.Identity.Current().Name
	v.Response().Header().Set("Content-Type", "application/manifest+json")
	v.Response().Header().Set("Cache-Control", "no-cache")
	return v.JSON(http.StatusOK, map[string]any{
		"id": "/", "start_url": "/", "scope": "/", "display": "standalone",
		"name": name, "short_name": name, "description": v.T("layout.tagline", "Name", name), "lang": v.Lang.Tag(),
		"theme_color": accentColour, "background_color": pageColour, "icons": icons,
	})
}

// showWorker begins the script with all on which its cache depends, since a browser replaces a worker whose bytes have changed.
func showWorker(v *ui.Visit) error {
	script, err := templates.Files.ReadFile("static/worker/worker.js")
	if err != nil {
		return err
	}
	lang, styles := i18n.Match(v.QueryParam("lang")).Tag(), ui.AssetPath("site.css")
	edition, err := json.Marshal(map[string]any{
		"cache":   fmt.Sprintln(release.Version(), styles, v.App.Identity.Current().Version, lang),
		"offline": offlinePath + "?lang=" + lang,
		"assets":  []string{styles, ui.AssetPath("img/logo.svg")},
		"icon":    iconPath(v, smallIcon),
		"badge":   ui.AssetPath("img/badge.png"),
	})
	if err != nil {
		return err
	}
	v.Response().Header().Set("Cache-Control", "no-cache")
	return v.Blob(http.StatusOK, "text/javascript; charset=utf-8", fmt.Appendf(nil, "const EDITION = %s;\n%s", edition, script))
}

func showOffline(v *ui.Visit) error {
	v.Lang = i18n.Match(v.QueryParam("lang"), v.Lang.Tag())
	return v.Render("offline", nil)
}

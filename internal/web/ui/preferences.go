package ui

import (
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
)

func setPreferences(v *Visit) error {
	if language := v.Form.Text("language"); language != "" {
		if err := fault.CheckChoice("language", language, "en", "it"); err != nil {
			return err
		}
		v.setCookie(languageCookie, language, preferenceLife)
		if err := v.App.Notifications.FollowLanguage(v.Ctx, v.Viewer, i18n.Match(language)); err != nil {
			return err
		}
	}
	if theme := v.Form.Text("theme"); theme != "" {
		if err := fault.CheckChoice("theme", theme, "auto", "light", "dark"); err != nil {
			return err
		}
		v.setCookie(themeCookie, theme, preferenceLife)
	}
	return v.Redirect(v.Here())
}

func (v *Visit) theme() string {
	theme := v.cookie(themeCookie)
	if v.embedded {
		theme = v.QueryParam("theme")
	}
	if theme == "light" || theme == "dark" {
		return theme
	}
	return "auto"
}

package web

import "github.com/damiera/damiera/internal/platform/fault"

func init() {
	addRoutes(func(r router) { r.post("/preferences", setPreferences) })
}

func setPreferences(v *visit) error {
	if language := v.form.text("language"); language != "" {
		if err := fault.CheckChoice("language", language, "en", "it"); err != nil {
			return err
		}
		v.setCookie(languageCookie, language, preferenceLife)
	}
	if theme := v.form.text("theme"); theme != "" {
		if err := fault.CheckChoice("theme", theme, "auto", "light", "dark"); err != nil {
			return err
		}
		v.setCookie(themeCookie, theme, preferenceLife)
	}
	return v.redirect(v.here())
}

func (v *visit) theme() string {
	if theme := v.cookie(themeCookie); theme == "light" || theme == "dark" {
		return theme
	}
	return "auto"
}

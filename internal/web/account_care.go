package web

import (
	"context"
	"html/template"
	"io"
	"strings"

	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/platform/fault"
)

func init() {
	addRoutes(func(r router) {
		r.post("/account/sessions/:id/end", signedIn(endSession))
		r.post("/account/sessions/end-others", signedIn(endOtherSessions))
		r.get("/account/export", signedIn(exportAccount))
		r.get("/account/delete", signedIn(showAccountDeletion))
		r.post("/account/delete", signedIn(deleteAccount))
	})
	addFuncs(func(v *visit) template.FuncMap {
		return template.FuncMap{
			"accountSessions": func() ([]accounts.Session, error) { return v.app.Accounts.Sessions(v.ctx, v.viewer) },
			"accountDevice":   deviceOf,
		}
	})
}

// Browsers claim to be one another, so the more telling marks come first.
var (
	browserMarks = []option{
		{"Edg", "Edge"}, {"OPR/", "Opera"}, {"SamsungBrowser/", "Samsung Internet"}, {"Firefox/", "Firefox"},
		{"FxiOS/", "Firefox"}, {"Chrome/", "Chrome"}, {"CriOS/", "Chrome"}, {"Safari/", "Safari"},
	}
	systemMarks = []option{
		{"Android", "Android"}, {"iPhone", "iPhone"}, {"iPad", "iPad"}, {"Windows", "Windows"},
		{"Macintosh", "macOS"}, {"CrOS", "ChromeOS"}, {"Linux", "Linux"},
	}
)

// deviceOf shortens a browser's user agent to what its owner would recognise.
func deviceOf(userAgent string) string {
	var names []string
	for _, marks := range [][]option{browserMarks, systemMarks} {
		for _, mark := range marks {
			if strings.Contains(userAgent, mark.Value) {
				names = append(names, mark.Label)
				break
			}
		}
	}
	if len(names) < 2 {
		return userAgent
	}
	return strings.Join(names, " · ")
}

func endSession(v *visit) error {
	if err := v.app.Accounts.LogoutOf(v.ctx, v.viewer, v.Param("id")); err != nil {
		return v.refuse(err, showAccount)
	}
	return v.done("/account", "sessions.ended")
}

func endOtherSessions(v *visit) error {
	if err := v.app.Accounts.LogoutElsewhere(v.ctx, v.viewer); err != nil {
		return v.refuse(err, showAccount)
	}
	return v.done("/account", "sessions.others_ended")
}

func exportAccount(v *visit) error {
	return v.download("application/json", func(ctx context.Context) (string, func(io.Writer) error, error) {
		export, err := v.app.Privacy.Export(ctx, v.viewer)
		if err != nil {
			return "", nil, err
		}
		return export.Filename, export.Write, nil
	})
}

func showAccountDeletion(v *visit) error {
	err := v.app.Privacy.MayDelete(v.ctx, v.viewer)
	if fault.Is(err, "last_admin") {
		v.drawing.refusalShown = true
		return v.render("account_delete", fault.From(err).Message(v.lang))
	} else if err != nil {
		return err
	}
	return v.render("account_delete", nil)
}

func deleteAccount(v *visit) error {
	if err := v.app.Privacy.Delete(v.ctx, v.viewer, v.form.raw("password"), v.client()); err != nil {
		return v.refuse(err, showAccountDeletion)
	}
	v.removeCookie(accounts.CookieName)
	return v.done("/", "privacy.deleted")
}

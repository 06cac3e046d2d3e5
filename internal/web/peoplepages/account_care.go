package peoplepages

import (
	"context"
	"io"
	"strings"

	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/ui"
)

// agentMark is a part of a user agent, and the name of what it stands for.
type agentMark struct{ text, name string }

// Browsers claim to be one another, so the more telling marks come first.
var (
	browserMarks = []agentMark{
		{"Edg", "Edge"}, {"OPR/", "Opera"}, {"SamsungBrowser/", "Samsung Internet"}, {"Firefox/", "Firefox"},
		{"FxiOS/", "Firefox"}, {"Chrome/", "Chrome"}, {"CriOS/", "Chrome"}, {"Safari/", "Safari"},
	}
	systemMarks = []agentMark{
		{"Android", "Android"}, {"iPhone", "iPhone"}, {"iPad", "iPad"}, {"Windows", "Windows"},
		{"Macintosh", "macOS"}, {"CrOS", "ChromeOS"}, {"Linux", "Linux"},
	}
)

// deviceOf shortens a browser's user agent to what its owner would recognise.
func deviceOf(userAgent string) string {
	var names []string
	for _, marks := range [][]agentMark{browserMarks, systemMarks} {
		for _, mark := range marks {
			if strings.Contains(userAgent, mark.text) {
				names = append(names, mark.name)
				break
			}
		}
	}
	if len(names) < 2 {
		return userAgent
	}
	return strings.Join(names, " · ")
}

func accountSessions(v *ui.Visit) ([]accounts.Session, error) {
	return v.App.Accounts.Sessions(v.Ctx, v.Viewer)
}

func endSession(v *ui.Visit) error {
	if err := v.App.Accounts.LogoutOf(v.Ctx, v.Viewer, v.Param("id")); err != nil {
		return v.Refuse(err, showAccount)
	}
	return v.Done("/account", "sessions.ended")
}

func endOtherSessions(v *ui.Visit) error {
	if err := v.App.Accounts.LogoutElsewhere(v.Ctx, v.Viewer); err != nil {
		return v.Refuse(err, showAccount)
	}
	return v.Done("/account", "sessions.others_ended")
}

func exportAccount(v *ui.Visit) error {
	return v.Download("application/json", func(ctx context.Context) (string, func(io.Writer) error, error) {
		export, err := v.App.Privacy.Export(ctx, v.Viewer)
		if err != nil {
			return "", nil, err
		}
		return export.Filename, export.Write, nil
	})
}

func showAccountDeletion(v *ui.Visit) error {
	err := v.App.Privacy.MayDelete(v.Ctx, v.Viewer)
	if fault.Is(err, "last_admin") || fault.Is(err, "last_officer_of") {
		v.OmitRefusal()
		return v.Render("account_delete", fault.From(err).Message(v.Lang))
	} else if err != nil {
		return err
	}
	return v.Render("account_delete", nil)
}

func deleteAccount(v *ui.Visit) error {
	if err := v.App.Privacy.Delete(v.Ctx, v.Viewer, v.Form.Raw("password"), v.Client()); err != nil {
		return v.Refuse(err, showAccountDeletion)
	}
	v.ForgetSession()
	return v.Done("/", "privacy.deleted")
}

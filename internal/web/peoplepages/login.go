package peoplepages

import (
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/web/ui"
)

func readCredentials(f *ui.Form) accounts.Credentials {
	return accounts.Credentials{Username: f.Text("username"), Password: f.Raw("password")}
}

func showLogin(v *ui.Visit) error {
	if v.Viewer.SignedIn() && !v.Posted() {
		return v.Redirect(v.Afterward())
	}
	return v.Render("login", nil)
}

func logIn(v *ui.Visit) error {
	if err := startSession(v, readCredentials(v.Form)); err != nil {
		return v.Refuse(err, showLogin)
	}
	return v.Redirect(v.Afterward())
}

func startSession(v *ui.Visit, credentials accounts.Credentials) error {
	session, err := v.App.Accounts.LoginBrowser(v.Ctx, credentials, v.Client())
	if err != nil {
		return err
	}
	if v.Viewer.Visitor {
		account, err := v.App.Accounts.AuthenticateCookie(v.Ctx, session)
		if err != nil {
			return err
		}
		if err := v.App.Visitors.HandOver(v.Ctx, v.Viewer, account); err != nil {
			return err
		}
	}
	v.KeepSession(session)
	return nil
}

func showRegistration(v *ui.Visit) error {
	if v.Viewer.SignedIn() && !v.Posted() {
		return v.Redirect(v.Afterward())
	}
	open, err := v.App.Accounts.RegistrationOpen(v.Ctx)
	if err != nil {
		return err
	}
	return v.Render("register", map[string]bool{"Open": open})
}

func register(v *ui.Visit) error {
	credentials := readCredentials(v.Form)
	if err := accounts.CheckUncommon("password", credentials.Password, credentials.Username); err != nil {
		return v.Refuse(err, showRegistration)
	}
	if _, err := v.App.Accounts.RegisterAs(v.Ctx, v.Viewer, credentials, v.Client()); err != nil {
		return v.Refuse(err, showRegistration)
	}
	if err := startSession(v, credentials); err != nil {
		return v.Refuse(err, showLogin)
	}
	return v.Done(v.Afterward(), "login.welcome", "Name", credentials.Username)
}

func logOut(v *ui.Visit) error {
	if v.Viewer.Known() {
		if err := v.App.Accounts.Logout(v.Ctx, v.Viewer); err != nil {
			return err
		}
	}
	v.ForgetSession()
	return v.Done("/", "login.logged_out")
}

package web

import "github.com/damiera/damiera/internal/people/accounts"

func init() {
	addRoutes(func(r router) {
		r.get("/login", showLogin)
		r.post("/login", logIn)
		r.get("/register", showRegistration)
		r.post("/register", register)
		r.post("/logout", logOut)
	})
}

func (f *form) credentials() accounts.Credentials {
	return accounts.Credentials{Username: f.text("username"), Password: f.raw("password")}
}

func showLogin(v *visit) error {
	if v.viewer.SignedIn() && !v.posted() {
		return v.redirect(v.afterward())
	}
	return v.render("login", nil)
}

func logIn(v *visit) error {
	if err := v.startSession(v.form.credentials()); err != nil {
		return v.refuse(err, showLogin)
	}
	return v.redirect(v.afterward())
}

// startSession gives the browser a cookie that outlasts the session, whose end the server decides.
func (v *visit) startSession(credentials accounts.Credentials) error {
	session, err := v.app.Accounts.LoginBrowser(v.ctx, credentials, v.client())
	if err == nil {
		v.setCookie(accounts.CookieName, session, preferenceLife)
	}
	return err
}

func showRegistration(v *visit) error {
	if v.viewer.SignedIn() && !v.posted() {
		return v.redirect(v.afterward())
	}
	open, err := v.app.Accounts.RegistrationOpen(v.ctx)
	if err != nil {
		return err
	}
	return v.render("register", map[string]bool{"Open": open})
}

func register(v *visit) error {
	credentials := v.form.credentials()
	if err := accounts.CheckUncommon("password", credentials.Password, credentials.Username); err != nil {
		return v.refuse(err, showRegistration)
	}
	if _, err := v.app.Accounts.Register(v.ctx, credentials, v.client()); err != nil {
		return v.refuse(err, showRegistration)
	}
	if err := v.startSession(credentials); err != nil {
		return v.refuse(err, showLogin)
	}
	return v.done(v.afterward(), "login.welcome", "Name", credentials.Username)
}

func logOut(v *visit) error {
	if v.viewer.SignedIn() {
		if err := v.app.Accounts.Logout(v.ctx, v.viewer); err != nil {
			return err
		}
	}
	v.removeCookie(accounts.CookieName)
	return v.done("/", "login.logged_out")
}

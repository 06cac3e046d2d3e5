package web

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/people/players"
)

func init() {
	addRoutes(func(r router) {
		r.get("/account", signedIn(showAccount))
		r.post("/account/password", signedIn(changePassword))
		r.post("/account/tokens", signedIn(createToken))
		r.post("/account/tokens/:id/revoke", signedIn(revokeToken))
		r.post("/account/bot", signedIn(markAsBot))
	})
}

type accountPage struct {
	*accounts.Account
	Tokens  []accounts.Token
	Blocked []players.Card
}

func showAccount(v *visit) (err error) {
	var page accountPage
	if page.Account, err = v.app.Accounts.Account(v.ctx, v.viewer); err != nil {
		return err
	}
	if page.Tokens, err = v.app.Accounts.Tokens(v.ctx, v.viewer); err != nil {
		return err
	}
	if page.Blocked, err = v.app.Lobby.Blocked(v.ctx, v.viewer); err != nil {
		return err
	}
	return v.render("account", page)
}

func changePassword(v *visit) error {
	change := accounts.PasswordChange{CurrentPassword: v.form.raw("current_password"), NewPassword: v.form.raw("new_password")}
	if err := accounts.CheckUncommon("new_password", change.NewPassword, v.viewer.Username); err != nil {
		return v.refuse(err, showAccount)
	}
	if err := v.app.Accounts.ChangePassword(v.ctx, v.viewer, change, v.client()); err != nil {
		return v.refuse(err, showAccount)
	}
	// The change ended every session, this one too.
	if err := v.startSession(accounts.Credentials{Username: v.viewer.Username, Password: change.NewPassword}); err != nil {
		return v.done(loginPath("/account"), "account.password_changed")
	}
	return v.done("/account", "account.password_changed")
}

func createToken(v *visit) error {
	request := accounts.TokenRequest{Name: v.form.text("name")}
	for _, scope := range v.form.list("scopes") {
		request.Scopes = append(request.Scopes, auth.Scope(scope))
	}
	token, err := v.app.Accounts.CreateToken(v.ctx, v.viewer, request)
	if err != nil {
		return v.refuse(err, showAccount)
	}
	// No redirect: the secret would have to travel in a cookie or an address.
	return v.render("account_token", token)
}

func revokeToken(v *visit) error {
	if err := v.app.Accounts.RevokeToken(v.ctx, v.viewer, v.Param("id")); err != nil {
		return v.refuse(err, showAccount)
	}
	return v.done("/account", "account.token_revoked")
}

func markAsBot(v *visit) error {
	if err := v.app.Accounts.MarkAsBot(v.ctx, v.viewer); err != nil {
		return v.refuse(err, showAccount)
	}
	return v.done("/account", "account.is_bot")
}

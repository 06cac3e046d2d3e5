package peoplepages

import (
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/web/ui"
)

type accountPage struct {
	*accounts.Account
	Tokens  []accounts.Token
	Blocked []players.Card
}

func showAccount(v *ui.Visit) (err error) {
	var page accountPage
	if page.Account, err = v.App.Accounts.Account(v.Ctx, v.Viewer); err != nil {
		return err
	}
	if page.Tokens, err = v.App.Accounts.Tokens(v.Ctx, v.Viewer); err != nil {
		return err
	}
	if page.Blocked, err = v.App.Lobby.Blocked(v.Ctx, v.Viewer); err != nil {
		return err
	}
	return v.Render("account", page)
}

func changePassword(v *ui.Visit) error {
	change := accounts.PasswordChange{CurrentPassword: v.Form.Raw("current_password"), NewPassword: v.Form.Raw("new_password")}
	if err := accounts.CheckUncommon("new_password", change.NewPassword, v.Viewer.Username); err != nil {
		return v.Refuse(err, showAccount)
	}
	if err := v.App.Accounts.ChangePassword(v.Ctx, v.Viewer, change, v.Client()); err != nil {
		return v.Refuse(err, showAccount)
	}
	// The change ended every session, this one too.
	if err := startSession(v, accounts.Credentials{Username: v.Viewer.Username, Password: change.NewPassword}); err != nil {
		return v.Done(ui.LoginPath("/account"), "account.password_changed")
	}
	return v.Done("/account", "account.password_changed")
}

func createToken(v *ui.Visit) error {
	request := accounts.TokenRequest{Name: v.Form.Text("name")}
	for _, scope := range v.Form.List("scopes") {
		request.Scopes = append(request.Scopes, auth.Scope(scope))
	}
	token, err := v.App.Accounts.CreateToken(v.Ctx, v.Viewer, request)
	if err != nil {
		return v.Refuse(err, showAccount)
	}
	// No redirect: the secret would have to travel in a cookie or an address.
	return v.Render("account_token", token)
}

func revokeToken(v *ui.Visit) error {
	if err := v.App.Accounts.RevokeToken(v.Ctx, v.Viewer, v.Param("id")); err != nil {
		return v.Refuse(err, showAccount)
	}
	return v.Done("/account", "account.token_revoked")
}

func markAsBot(v *ui.Visit) error {
	if err := v.App.Accounts.MarkAsBot(v.Ctx, v.Viewer); err != nil {
		return v.Refuse(err, showAccount)
	}
	return v.Done("/account", "account.is_bot")
}

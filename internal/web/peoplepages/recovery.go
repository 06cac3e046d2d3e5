package peoplepages

import (
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/people/recovery"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/ui"
)

func accountEmail(v *ui.Visit) (*recovery.Email, error) {
	return v.App.Recovery.Email(v.Ctx, v.Viewer)
}

func setEmail(v *ui.Visit) error {
	change := recovery.EmailChange{Address: v.Form.Text("address"), Password: v.Form.Raw("password")}
	if err := v.App.Recovery.SetEmail(v.Ctx, v.Viewer, change, v.Lang, v.Client()); err != nil {
		return v.Refuse(err, showAccount)
	}
	if email, err := v.App.Recovery.Email(v.Ctx, v.Viewer); err == nil && email.Verified && email.PendingAddress == nil {
		return v.Done("/account", "email.now_verified")
	}
	return v.Done("/account", "email.link_sent")
}

func removeEmail(v *ui.Visit) error {
	if err := v.App.Recovery.RemoveEmail(v.Ctx, v.Viewer); err != nil {
		return v.Refuse(err, showAccount)
	}
	return v.Done("/account", "email.removed")
}

func removePendingEmail(v *ui.Visit) error {
	if err := v.App.Recovery.RemovePendingEmail(v.Ctx, v.Viewer); err != nil {
		return v.Refuse(err, showAccount)
	}
	return v.Done("/account", "email.change_cancelled")
}

// showLink shows the form to which a one-time link leads, or why the link is no good.
func showLink(v *ui.Visit, purpose storage.LinkPurpose) error {
	token := v.Form.Text("token")
	holder, err := v.App.Recovery.Holder(v.Ctx, purpose, token)
	if fault.Is(err, "bad_link") {
		v.Refusal = fault.From(err)
	} else if err != nil {
		return err
	}
	return v.Render("recovery_"+string(purpose), map[string]string{"Name": holder, "Token": token})
}

func showVerification(v *ui.Visit) error { return showLink(v, storage.VerifyEmail) }

func showReset(v *ui.Visit) error { return showLink(v, storage.ResetPassword) }

func verifyEmail(v *ui.Visit) error {
	if err := v.App.Recovery.Verify(v.Ctx, v.Form.Text("token")); err != nil {
		return v.Refuse(err, showVerification)
	}
	return v.Done("/", "email.now_verified")
}

func showResetRequest(v *ui.Visit) error {
	return v.Render("recovery_request", map[string]bool{"SendsMail": v.App.Recovery.SendsMail()})
}

func requestReset(v *ui.Visit) error {
	if err := v.App.Recovery.RequestReset(v.Ctx, v.Form.Text("account"), v.Client()); err != nil {
		return v.Refuse(err, showResetRequest)
	}
	return v.Done("/forgot-password", "recovery.requested")
}

func resetPassword(v *ui.Visit) error {
	reset := recovery.PasswordReset{Token: v.Form.Text("token"), NewPassword: v.Form.Raw("new_password")}
	holder, err := v.App.Recovery.Holder(v.Ctx, storage.ResetPassword, reset.Token)
	if err == nil {
		err = accounts.CheckUncommon("new_password", reset.NewPassword, holder)
	}
	if err == nil {
		err = v.App.Recovery.Reset(v.Ctx, reset)
	}
	if err != nil {
		return v.Refuse(err, showReset)
	}
	if err := startSession(v, accounts.Credentials{Username: holder, Password: reset.NewPassword}); err != nil {
		return v.Done("/login", "recovery.done")
	}
	return v.Done("/", "recovery.done")
}

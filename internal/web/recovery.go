package web

import (
	"html/template"

	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/people/recovery"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

func init() {
	addRoutes(func(r router) {
		r.post("/account/email", signedIn(setEmail))
		r.post("/account/email/remove", signedIn(removeEmail))
		r.post("/account/email/pending/remove", signedIn(removePendingEmail))
		r.get(recovery.VerifyPath, showVerification)
		r.post(recovery.VerifyPath, verifyEmail)
		r.get("/forgot-password", showResetRequest)
		r.post("/forgot-password", requestReset)
		r.get(recovery.ResetPath, showReset)
		r.post(recovery.ResetPath, resetPassword)
	})
	addFuncs(func(v *visit) template.FuncMap {
		return template.FuncMap{
			"accountEmail": func() (*recovery.Email, error) { return v.app.Recovery.Email(v.ctx, v.viewer) },
		}
	})
}

func setEmail(v *visit) error {
	change := recovery.EmailChange{Address: v.form.text("address"), Password: v.form.raw("password")}
	if err := v.app.Recovery.SetEmail(v.ctx, v.viewer, change, v.lang, v.client()); err != nil {
		return v.refuse(err, showAccount)
	}
	if email, err := v.app.Recovery.Email(v.ctx, v.viewer); err == nil && email.Verified && email.PendingAddress == nil {
		return v.done("/account", "email.now_verified")
	}
	return v.done("/account", "email.link_sent")
}

func removeEmail(v *visit) error {
	if err := v.app.Recovery.RemoveEmail(v.ctx, v.viewer); err != nil {
		return v.refuse(err, showAccount)
	}
	return v.done("/account", "email.removed")
}

func removePendingEmail(v *visit) error {
	if err := v.app.Recovery.RemovePendingEmail(v.ctx, v.viewer); err != nil {
		return v.refuse(err, showAccount)
	}
	return v.done("/account", "email.change_cancelled")
}

// showLink shows the form to which a one-time link leads, or why the link is no good.
func showLink(v *visit, purpose storage.LinkPurpose) error {
	token := v.form.text("token")
	holder, err := v.app.Recovery.Holder(v.ctx, purpose, token)
	if fault.Is(err, "bad_link") {
		v.refusal = fault.From(err)
	} else if err != nil {
		return err
	}
	return v.render("recovery_"+string(purpose), map[string]string{"Name": holder, "Token": token})
}

func showVerification(v *visit) error { return showLink(v, storage.VerifyEmail) }

func showReset(v *visit) error { return showLink(v, storage.ResetPassword) }

func verifyEmail(v *visit) error {
	if err := v.app.Recovery.Verify(v.ctx, v.form.text("token")); err != nil {
		return v.refuse(err, showVerification)
	}
	return v.done("/", "email.now_verified")
}

func showResetRequest(v *visit) error {
	return v.render("recovery_request", map[string]bool{"SendsMail": v.app.Recovery.SendsMail()})
}

func requestReset(v *visit) error {
	if err := v.app.Recovery.RequestReset(v.ctx, v.form.text("account"), v.client()); err != nil {
		return v.refuse(err, showResetRequest)
	}
	return v.done("/forgot-password", "recovery.requested")
}

func resetPassword(v *visit) error {
	reset := recovery.PasswordReset{Token: v.form.text("token"), NewPassword: v.form.raw("new_password")}
	holder, err := v.app.Recovery.Holder(v.ctx, storage.ResetPassword, reset.Token)
	if err == nil {
		err = accounts.CheckUncommon("new_password", reset.NewPassword, holder)
	}
	if err == nil {
		err = v.app.Recovery.Reset(v.ctx, reset)
	}
	if err != nil {
		return v.refuse(err, showReset)
	}
	if err := v.startSession(accounts.Credentials{Username: holder, Password: reset.NewPassword}); err != nil {
		return v.done("/login", "recovery.done")
	}
	return v.done("/", "recovery.done")
}

package web

import (
	"net/url"
	"strings"

	"github.com/damiera/damiera/internal/people/moderation"
	"github.com/damiera/damiera/internal/platform/paging"
)

func init() {
	addRoutes(func(r router) {
		r.get("/admin/players", showManagedAccounts)
		r.get("/admin/players/:handle", showManagedAccount)
		r.post("/admin/players/:handle/suspend", suspendAccount)
		r.post("/admin/players/:handle/withdraw", withdrawAccount)
		r.post("/admin/players/:handle/reinstate", reinstateAccount)
		r.post("/admin/players/:handle/rename", renameAccount)
		r.post("/admin/players/:handle/reset-link", issueResetLink)
	})
}

func managedAccountPath(handle string) string { return "/admin/players/" + url.PathEscape(handle) }

func showManagedAccounts(v *visit) (err error) {
	var page struct {
		RegistrationOpen bool
		Accounts         paging.List[moderation.AccountStanding]
	}
	prefix := strings.TrimSpace(v.QueryParam("prefix"))
	if page.Accounts, err = v.app.Moderation.Accounts(v.ctx, v.viewer, prefix, v.page(adminPageSize)); err != nil {
		return err
	}
	if page.RegistrationOpen, err = v.app.Accounts.RegistrationOpen(v.ctx); err != nil {
		return err
	}
	return v.render("admin_accounts", page)
}

func showManagedAccount(v *visit) (err error) {
	var page struct {
		*moderation.ManagedAccount
		Acts paging.List[moderation.AdminAct]
	}
	if page.ManagedAccount, err = v.app.Moderation.Account(v.ctx, v.viewer, v.Param("handle")); err != nil {
		return err
	}
	if page.Acts, err = v.app.Moderation.Acts(v.ctx, v.viewer, v.Param("handle"), v.page(adminPageSize)); err != nil {
		return err
	}
	return v.render("admin_account", page)
}

func suspendAccount(v *visit) error {
	suspension := moderation.Suspension{Reason: v.form.text("reason"), Withdraw: v.form.checked("withdraw")}
	if err := v.app.Moderation.Suspend(v.ctx, v.viewer, v.Param("handle"), suspension); err != nil {
		return v.refuse(err, showManagedAccount)
	}
	return v.done(managedAccountPath(v.Param("handle")), "admin.now_suspended")
}

func withdrawAccount(v *visit) error {
	if err := v.app.Moderation.Suspend(v.ctx, v.viewer, v.Param("handle"), moderation.Suspension{Withdraw: true}); err != nil {
		return v.refuse(err, showManagedAccount)
	}
	return v.done(managedAccountPath(v.Param("handle")), "admin.now_withdrawn")
}

func reinstateAccount(v *visit) error {
	if err := v.app.Moderation.Reinstate(v.ctx, v.viewer, v.Param("handle")); err != nil {
		return v.refuse(err, showManagedAccount)
	}
	return v.done(managedAccountPath(v.Param("handle")), "admin.now_reinstated")
}

func renameAccount(v *visit) error {
	username := v.form.text("username")
	if err := v.app.Moderation.Rename(v.ctx, v.viewer, v.Param("handle"), username); err != nil {
		return v.refuse(err, showManagedAccount)
	}
	return v.done(managedAccountPath(username), "admin.now_renamed", "Name", username)
}

func issueResetLink(v *visit) error {
	link, err := v.app.Moderation.IssueResetLink(v.ctx, v.viewer, v.Param("handle"))
	if err != nil {
		return v.refuse(err, showManagedAccount)
	}
	// No redirect: the secret would have to travel in a cookie or an address.
	return v.render("admin_link", map[string]any{
		"Name": v.Param("handle"), "Link": link, "OnlyPath": v.app.Config.PublicURL == "",
	})
}

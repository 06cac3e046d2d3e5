package peoplepages

import (
	"net/url"
	"strings"

	"github.com/damiera/damiera/internal/people/moderation"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/web/ui"
)

func managedAccountPath(handle string) string { return "/admin/players/" + url.PathEscape(handle) }

func showManagedAccounts(v *ui.Visit) (err error) {
	var page struct {
		RegistrationOpen bool
		Accounts         paging.List[moderation.AccountStanding]
	}
	prefix := strings.TrimSpace(v.QueryParam("prefix"))
	if page.Accounts, err = v.App.Moderation.Accounts(v.Ctx, v.Viewer, prefix, v.Paging(adminPageSize)); err != nil {
		return err
	}
	if page.RegistrationOpen, err = v.App.Accounts.RegistrationOpen(v.Ctx); err != nil {
		return err
	}
	return v.Render("admin_accounts", page)
}

func showManagedAccount(v *ui.Visit) (err error) {
	var page struct {
		*moderation.ManagedAccount
		Acts paging.List[moderation.AdminAct]
	}
	if page.ManagedAccount, err = v.App.Moderation.Account(v.Ctx, v.Viewer, v.Param("handle")); err != nil {
		return err
	}
	if page.Acts, err = v.App.Moderation.Acts(v.Ctx, v.Viewer, v.Param("handle"), v.Paging(adminPageSize)); err != nil {
		return err
	}
	return v.Render("admin_account", page)
}

func suspendAccount(v *ui.Visit) error {
	suspension := moderation.Suspension{Reason: v.Form.Text("reason"), Withdraw: v.Form.Checked("withdraw")}
	if err := v.App.Moderation.Suspend(v.Ctx, v.Viewer, v.Param("handle"), suspension); err != nil {
		return v.Refuse(err, showManagedAccount)
	}
	return v.Done(managedAccountPath(v.Param("handle")), "admin.now_suspended")
}

func withdrawAccount(v *ui.Visit) error {
	if err := v.App.Moderation.Suspend(v.Ctx, v.Viewer, v.Param("handle"), moderation.Suspension{Withdraw: true}); err != nil {
		return v.Refuse(err, showManagedAccount)
	}
	return v.Done(managedAccountPath(v.Param("handle")), "admin.now_withdrawn")
}

func reinstateAccount(v *ui.Visit) error {
	if err := v.App.Moderation.Reinstate(v.Ctx, v.Viewer, v.Param("handle")); err != nil {
		return v.Refuse(err, showManagedAccount)
	}
	return v.Done(managedAccountPath(v.Param("handle")), "admin.now_reinstated")
}

func renameAccount(v *ui.Visit) error {
	username := v.Form.Text("username")
	if err := v.App.Moderation.Rename(v.Ctx, v.Viewer, v.Param("handle"), username); err != nil {
		return v.Refuse(err, showManagedAccount)
	}
	return v.Done(managedAccountPath(username), "admin.now_renamed", "Name", username)
}

func issueResetLink(v *ui.Visit) error {
	link, err := v.App.Moderation.IssueResetLink(v.Ctx, v.Viewer, v.Param("handle"))
	if err != nil {
		return v.Refuse(err, showManagedAccount)
	}
	// No redirect: the secret would have to travel in a cookie or an address.
	return v.Render("admin_link", map[string]any{
		"Name": v.Param("handle"), "Link": link, "OnlyPath": v.App.Config.PublicURL == "",
	})
}

// Package peoplepages is the pages for logging in, one's own account, players' profiles and administration.
package peoplepages

import (
	"html/template"

	"github.com/damiera/damiera/internal/people/recovery"
	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes, Funcs: template.FuncMap{
	"accountDevice":    deviceOf,
	"accountEmail":     accountEmail,
	"accountSessions":  accountSessions,
	"adminOpenReports": countOpenReports,
	"ratingGraph":      newRatingGraph,
	"sideOf":           sideOf,
}}

func routes(r ui.Router) {
	r.Get("/login", showLogin)
	r.Post("/login", logIn)
	r.Get("/register", showRegistration)
	r.Post("/register", register)
	r.Repeatable().Post("/logout", logOut)

	r.Get(recovery.VerifyPath, showVerification)
	r.Post(recovery.VerifyPath, verifyEmail)
	r.Get("/forgot-password", showResetRequest)
	r.Post("/forgot-password", requestReset)
	r.Get(recovery.ResetPath, showReset)
	r.Post(recovery.ResetPath, resetPassword)

	r.Get("/account", ui.SignedIn(showAccount))
	r.Post("/account/password", ui.SignedIn(changePassword))
	r.Post("/account/tokens", ui.SignedIn(createToken))
	r.Post("/account/tokens/:id/revoke", ui.SignedIn(revokeToken))
	r.Post("/account/bot", ui.SignedIn(markAsBot))
	r.Post("/account/email", ui.SignedIn(setEmail))
	r.Post("/account/email/remove", ui.SignedIn(removeEmail))
	r.Post("/account/email/pending/remove", ui.SignedIn(removePendingEmail))
	r.Post("/account/sessions/:id/end", ui.SignedIn(endSession))
	r.Post("/account/sessions/end-others", ui.SignedIn(endOtherSessions))
	r.Get("/account/export", ui.SignedIn(exportAccount))
	r.Get("/account/delete", ui.SignedIn(showAccountDeletion))
	r.Post("/account/delete", ui.SignedIn(deleteAccount))

	r.Get("/players", showPlayers)
	r.Get("/players/:handle", showProfile)
	r.Get("/players/:handle/openings", showRepertoire)
	r.Post("/players/:handle/block", ui.SignedIn(blockPlayer))
	r.Get("/players/:handle/report", ui.SignedIn(showReportForm))
	r.Post("/players/:handle/report", ui.SignedIn(reportPlayer))

	r.Get("/admin", showReports)
	r.Get("/admin/reports/:id", showReportInFull)
	r.Post("/admin/reports/:id/close", closeReport)
	r.Get("/admin/log", showAdminLog)
	r.Post("/admin/registration", setRegistration)
	r.Get("/admin/players", showManagedAccounts)
	r.Get("/admin/players/:handle", showManagedAccount)
	r.Post("/admin/players/:handle/suspend", suspendAccount)
	r.Post("/admin/players/:handle/withdraw", withdrawAccount)
	r.Post("/admin/players/:handle/reinstate", reinstateAccount)
	r.Post("/admin/players/:handle/rename", renameAccount)
	r.Post("/admin/players/:handle/reset-link", issueResetLink)
}

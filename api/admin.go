package api

import (
	"net/http"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/moderation"
	"github.com/damiera/damiera/internal/people/recovery"
	"github.com/damiera/damiera/internal/platform/paging"
)

type (
	usernameWithBody[B any] struct {
		Username string `path:"username"`
		Body     B
	}
	reportsQuery struct {
		Status string `query:"status" enum:"open,closed" default:"open"`
		paging.Request
	}
	adminLogQuery struct {
		Player string `query:"player" doc:"Only what was done to this player."`
		paging.Request
	}
	accountsQuery struct {
		Prefix string `query:"prefix" doc:"How the usernames begin."`
		paging.Request
	}
	reportClosure struct {
		Resolution string `json:"resolution,omitempty" doc:"For the other administrators; up to 1,000 characters."`
	}
	renaming struct {
		Username string `json:"username"`
	}
	registrationState struct {
		Open bool `json:"open"`
	}
)

func forAdmins(at, id, summary, description string) route {
	return route{at: at, id: id, tag: "Administration", summary: summary, description: description, scope: auth.ScopeAccount}
}

func adminSiteRoutes(s *server) {
	handle(s, forAdmins("GET /admin/reports", "listReports", "List reports", ""),
		func(c *call, in *reportsQuery) (paging.List[moderation.Report], error) {
			return s.Moderation.Reports(c, c.actor, in.Status == "open", in.Request)
		})
	handle(s, forAdmins("GET /admin/reports/{id}", "getReport", "Read a report, with its chat", ""),
		func(c *call, in *byID) (*moderation.ReportInFull, error) {
			return s.Moderation.Report(c, c.actor, in.ID)
		})
	handleEmpty(s, forAdmins("POST /admin/reports/{id}/close", "closeReport", "Close a report", ""),
		func(c *call, in *idWithBody[reportClosure]) error {
			return s.Moderation.CloseReport(c, c.actor, in.ID, in.Body.Resolution)
		})
	handle(s, forAdmins("GET /admin/log", "listAdminActs", "List what administrators have done", ""),
		func(c *call, in *adminLogQuery) (paging.List[moderation.AdminAct], error) {
			return s.Moderation.Acts(c, c.actor, in.Player, in.Request)
		})
	handle(s, route{at: "GET /registration", id: "getRegistration", tag: accountsTag, summary: "See whether registration is open"},
		func(c *call, _ *noInput) (registrationState, error) {
			open, err := s.Accounts.RegistrationOpen(c)
			return registrationState{Open: open}, err
		})
	handleEmpty(s, forAdmins("PUT /admin/registration", "setRegistration", "Open or close registration", ""),
		func(c *call, in *withBody[registrationState]) error {
			return s.Moderation.SetRegistration(c, c.actor, in.Body.Open)
		})
}

func adminAccountRoutes(s *server) {
	handle(s, forAdmins("GET /admin/players", "listManagedAccounts", "List accounts", ""),
		func(c *call, in *accountsQuery) (paging.List[moderation.AccountStanding], error) {
			return s.Moderation.Accounts(c, c.actor, in.Prefix, in.Request)
		})
	handle(s, forAdmins("GET /admin/players/{username}", "getManagedAccount", "Read an account", ""),
		func(c *call, in *byUsername) (*moderation.ManagedAccount, error) {
			return s.Moderation.Account(c, c.actor, in.Username)
		})
	handleEmpty(s, forAdmins("PUT /admin/players/{username}/suspension", "suspendAccount", "Suspend an account",
		"Ends its sessions, sockets and challenges, and refuses its logins and API tokens.",
	), func(c *call, in *usernameWithBody[moderation.Suspension]) error {
		return s.Moderation.Suspend(c, c.actor, in.Username, in.Body)
	})
	handleEmpty(s, forAdmins("DELETE /admin/players/{username}/suspension", "reinstateAccount", "End a suspension", ""),
		func(c *call, in *byUsername) error { return s.Moderation.Reinstate(c, c.actor, in.Username) })
	handleEmpty(s, forAdmins("PUT /admin/players/{username}/username", "renameAccount", "Rename an account",
		"The old username is given to no one else, and still leads to the account.",
	), func(c *call, in *usernameWithBody[renaming]) error {
		return s.Moderation.Rename(c, c.actor, in.Username, in.Body.Username)
	})
	issue := forAdmins("POST /admin/players/{username}/reset-links", "issueResetLink", "Make a link that resets a password",
		"It works once, within 24 hours, and replaces any earlier one.")
	issue.status = http.StatusCreated
	handle(s, issue, func(c *call, in *byUsername) (*recovery.ResetLink, error) {
		return s.Moderation.IssueResetLink(c, c.actor, in.Username)
	})
}

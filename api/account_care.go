package api

import (
	"net/http"
	"reflect"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/people/privacy"
	"github.com/damiera/damiera/internal/people/recovery"
	"github.com/damiera/damiera/internal/platform/paging"
)

type (
	emailVerification struct {
		Token string `json:"token" doc:"The link's token parameter."`
	}
	resetRequest struct {
		Account string `json:"account" doc:"A username, or a verified address."`
	}
	accountDeletion struct {
		Password string `json:"password"`
	}
)

func ownAccount(at, id, summary, description string) route {
	return route{at: at, id: id, tag: accountsTag, summary: summary, description: description, scope: auth.ScopeAccount}
}

func ownSessionRoutes(s *server) {
	handle(s, ownAccount("GET /me/sessions", "listSessions", "List where you are logged in", ""),
		func(c *call, page *paging.Request) (paging.List[accounts.Session], error) {
			return pageOf[accounts.Session](*page)(s.Accounts.Sessions(c, c.actor))
		})
	handleEmpty(s, ownAccount("DELETE /me/sessions", "endOtherSessions", "End all your other sessions", "API tokens stay."),
		func(c *call, _ *noInput) error { return s.Accounts.LogoutElsewhere(c, c.actor) })
	handleEmpty(s, ownAccount("DELETE /me/sessions/{id}", "endSession", "End one of your sessions", ""),
		func(c *call, in *byID) error { return s.Accounts.LogoutOf(c, c.actor, in.ID) })
}

func recoveryRoutes(s *server) {
	handle(s, ownAccount("GET /me/email", "getEmail", "Read your e-mail address", ""),
		func(c *call, _ *noInput) (*recovery.Email, error) { return s.Recovery.Email(c, c.actor) })
	handleEmpty(s, ownAccount("PUT /me/email", "setEmail", "Set your e-mail address",
		"Mails a link that verifies it, in the language of Accept-Language. A verified address stays until then. "+
			"A site without mail answers 409, mail_off.",
	), func(c *call, in *withBody[recovery.EmailChange]) error {
		return s.Recovery.SetEmail(c, c.actor, in.Body, c.language(), c.client())
	})
	handleEmpty(s, ownAccount("DELETE /me/email", "removeEmail", "Remove your e-mail address", ""),
		func(c *call, _ *noInput) error { return s.Recovery.RemoveEmail(c, c.actor) })
	handleEmpty(s, ownAccount("DELETE /me/email/pending", "removePendingEmail", "Give up a change of e-mail address", ""),
		func(c *call, _ *noInput) error { return s.Recovery.RemovePendingEmail(c, c.actor) })
	handleEmpty(s, route{at: "POST /email-verifications", id: "verifyEmail", tag: accountsTag, summary: "Verify an e-mail address"},
		func(c *call, in *withBody[emailVerification]) error { return s.Recovery.Verify(c, in.Body.Token) })
	handleEmpty(s, route{
		at: "POST /password-resets", id: "requestPasswordReset", tag: accountsTag, summary: "Ask for a link that resets a password",
		description: "The answer is the same whether or not there is such an account.", status: http.StatusAccepted,
	}, func(c *call, in *withBody[resetRequest]) error {
		return s.Recovery.RequestReset(c, in.Body.Account, c.client())
	})
	handleEmpty(s, route{
		at: "POST /password-resets/complete", id: "resetPassword", tag: accountsTag, summary: "Set a password by a one-time link",
		description: "Ends all the account's sessions and API tokens.",
	}, func(c *call, in *withBody[recovery.PasswordReset]) error { return s.Recovery.Reset(c, in.Body) })
}

func privacyRoutes(s *server) {
	export := ownAccount("GET /me/export", "exportAccount", "Download your data", "")
	export.shape = reflect.TypeFor[privacy.PersonalData]()
	handleDownload(s, export, "application/json",
		func(c *call, _ *noInput) (download, error) {
			export, err := s.Privacy.Export(c, c.actor)
			if err != nil {
				return download{}, err
			}
			return download{filename: export.Filename, write: export.Write}, nil
		})
	handleEmpty(s, ownAccount("POST /me/delete", "deleteAccount", "Delete your account, for good",
		"Concedes your matches and leaves your tournaments. Your games stay, anonymised, and nobody can take your username. "+
			"The last administrator gets 409, last_admin.",
	), func(c *call, in *withBody[accountDeletion]) error {
		return s.Privacy.Delete(c, c.actor, in.Body.Password, c.client())
	})
}

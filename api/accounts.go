package api

import (
	"net/http"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/paging"
)

const accountsTag = "Accounts"

type refreshRequest struct {
	RefreshToken string `json:"refresh_token"`
}

func sessionRoutes(s *server) {
	handle(s, route{
		at: "POST /players", id: "register", tag: accountsTag, summary: "Register", status: http.StatusCreated,
		description: "With a visitor's token, the visitor becomes the account and keeps their games; their tokens stop working.",
	}, func(c *call, in *withBody[accounts.Credentials]) (players.Card, error) {
		if token, given := bearerToken(c.echo.Request()); given && !c.actor.Known() {
			if err := s.Accounts.RefuseStaleVisitor(c, token); err != nil {
				return players.Card{}, err
			}
		}
		return s.Accounts.RegisterAs(c, c.actor, in.Body, c.client())
	})
	handle(s, route{
		at: "POST /sessions", id: "logIn", tag: accountsTag, summary: "Log in", status: http.StatusCreated,
		description: "With a visitor's token, the visitor's games become the account's.",
	}, func(c *call, in *withBody[accounts.Credentials]) (*accounts.Tokens, error) {
		tokens, err := s.Accounts.Login(c, in.Body, c.client())
		if err != nil || !c.actor.Visitor {
			return tokens, err
		}
		account, err := s.Accounts.Authenticate(c, tokens.AccessToken)
		if err != nil {
			return nil, err
		}
		return tokens, s.Visitors.HandOver(c, c.actor, account)
	})
	handle(s, route{
		at: "POST /sessions/visitor", id: "visit", tag: accountsTag, summary: "Play without registering", status: http.StatusCreated,
		description: "A visitor plays unrated games, and is cleared after 7 days without use. " +
			"What needs an account is refused with not_for_visitors (403), and this route with visitors_off.",
	}, func(c *call, _ *noInput) (*accounts.VisitorTokens, error) { return s.Accounts.Visit(c, c.client()) })
	handle(s, route{
		at: "POST /sessions/refresh", id: "refreshSession", tag: accountsTag, summary: "Trade a refresh token for a new pair",
		description: "A refresh token that comes back more than 30 s after it was traded ends its session.",
	}, func(c *call, in *withBody[refreshRequest]) (*accounts.Tokens, error) {
		return s.Accounts.Refresh(c, in.Body.RefreshToken)
	})
	handleEmpty(s, route{
		at: "DELETE /sessions/current", id: "logOut", tag: accountsTag, summary: "Log out", scope: auth.ScopeRead, visitors: true,
	}, func(c *call, _ *noInput) error { return s.Accounts.Logout(c, c.actor) })
}

func accountRoutes(s *server) {
	handle(s, route{at: "GET /me", id: "getAccount", tag: accountsTag, summary: "Read your account", scope: auth.ScopeRead, visitors: true},
		func(c *call, _ *noInput) (*accounts.Account, error) { return s.Accounts.Account(c, c.actor) })
	handleEmpty(s, route{
		at: "PUT /me/password", id: "changePassword", tag: accountsTag, summary: "Change your password", scope: auth.ScopeAccount,
		description: "Ends all your sessions, this one too. API tokens stay.",
	}, func(c *call, in *withBody[accounts.PasswordChange]) error {
		return s.Accounts.ChangePassword(c, c.actor, in.Body, c.client())
	})
	handleEmpty(s, route{
		at: "PUT /me/bot", id: "markAsBot", tag: accountsTag, summary: "Mark your account as a bot, for good", scope: auth.ScopeAccount,
	}, func(c *call, _ *noInput) error { return s.Accounts.MarkAsBot(c, c.actor) })
	handle(s, route{
		at: "POST /me/tokens", id: "createToken", tag: accountsTag, summary: "Make an API token",
		scope: auth.ScopeAccount, status: http.StatusCreated,
	}, func(c *call, in *withBody[accounts.TokenRequest]) (*accounts.Token, error) {
		return s.Accounts.CreateToken(c, c.actor, in.Body)
	})
	handle(s, route{at: "GET /me/tokens", id: "listTokens", tag: accountsTag, summary: "List your API tokens", scope: auth.ScopeAccount},
		func(c *call, page *paging.Request) (paging.List[accounts.Token], error) {
			return pageOf[accounts.Token](*page)(s.Accounts.Tokens(c, c.actor))
		})
	handleEmpty(s, route{
		at: "DELETE /me/tokens/{id}", id: "revokeToken", tag: accountsTag, summary: "Revoke an API token", scope: auth.ScopeAccount,
	}, func(c *call, in *byID) error { return s.Accounts.RevokeToken(c, c.actor, in.ID) })
}

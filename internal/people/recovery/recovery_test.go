package recovery_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/internal/testkit/dbtest/migrated"
	"github.com/damiera/damiera/internal/testkit/mailtest"
)

type JSON = apptest.JSON

// The public address differs from the one that requests go to.
var link = regexp.MustCompile(`(?m)^https://dama\.example\.org/(verify-email|reset-password)\?token=(\w+)$`)

type mailedSite struct {
	*apptest.Site
	post *mailtest.Server
}

func eachWithMail(t *testing.T, test func(*testing.T, mailedSite), options ...apptest.Option) {
	migrated.Each(t, func(t *testing.T, location string) {
		post := mailtest.Start(t, "smtp")
		withMail := func(_ *apptest.Site, c *app.Config) { c.Mail, c.PublicURL = post.Config, "https://dama.example.org" }
		test(t, mailedSite{apptest.Start(t, location, append(options, apptest.FakeTime, withMail)...), post})
	})
}

// tokens returns those of the mails sent since the last call, which must be so many and go to one address.
func (s mailedSite) tokens(count int, to string) (tokens []string) {
	s.T.Helper()
	s.Settle()
	sent := s.post.Take()
	if len(sent) != count {
		s.T.Fatalf("%d mails, want %d: %q", len(sent), count, sent)
	}
	for _, message := range sent {
		found := link.FindStringSubmatch(message.Text)
		if found == nil || message.To != to {
			s.T.Fatalf("want a link for %s: %q", to, message)
		}
		tokens = append(tokens, found[2])
	}
	return tokens
}

func setEmail(player *apptest.Client, address string) *apptest.Response {
	return player.Do(http.MethodPut, "/me/email", JSON{"address": address, "password": apptest.Password})
}

func (s mailedSite) verify(token string) *apptest.Response {
	return s.Stranger().Post("/email-verifications", JSON{"token": token})
}

func (s mailedSite) verified(username, address string) *apptest.Client {
	s.T.Helper()
	player := s.Register(username).Login()
	setEmail(player, address).Want(204)
	s.verify(s.tokens(1, address)[0]).Want(204)
	return player
}

func (s mailedSite) ask(account string) *apptest.Response {
	return s.Stranger().Post("/password-resets", JSON{"account": account})
}

func reset(site *apptest.Site, token, password string) *apptest.Response {
	return site.Stranger().Post("/password-resets/complete", JSON{"token": token, "new_password": password})
}

func TestAnAddressCountsOnceItsOwnLinkIsUsed(t *testing.T) {
	eachWithMail(t, func(t *testing.T, s mailedSite) {
		anna := s.Register("anna").Login()
		for _, bad := range []string{"anna", "Anna <a@example.org>", "a@example.org, b@example.org", `"a b"@example.org`} {
			setEmail(anna, bad).Refused(422, "bad_email")
		}
		setEmail(anna, "a@example.org\r\nBcc: b@example.org").Refused(422, "bad_characters")
		anna.Do(http.MethodPut, "/me/email", JSON{"address": "a@example.org", "password": "guess"}).Refused(422, "wrong_password")

		setEmail(anna, "old@example.org").Want(204)
		stale := s.tokens(1, "old@example.org")[0]
		setEmail(anna, "anna@example.org").Want(204)
		token := s.tokens(1, "anna@example.org")[0]
		s.verify(stale).Refused(422, "bad_link")
		reset(s.Site, token, "another-password").Refused(422, "bad_link")
		s.ask("anna").Want(202)
		s.tokens(0, "")

		s.verify(token).Want(204)
		s.verify(token).Refused(422, "bad_link")
		if email := anna.Get("/me/email").OK(); email.String("address") != "anna@example.org" || email.Value("verified") != true {
			t.Errorf("%s", email.Body)
		}
		anna.Do(http.MethodDelete, "/me/email", nil).Want(204)
		s.ask("anna@example.org").Want(202)
		s.tokens(0, "")
	})
}

func TestAConfirmedAddressStaysUntilTheNewOneIsConfirmed(t *testing.T) {
	eachWithMail(t, func(t *testing.T, s mailedSite) {
		anna := s.verified("anna", "anna@example.org")
		want := func(address string, pending any) {
			t.Helper()
			email := anna.Get("/me/email").OK()
			if email.String("address") != address || email.Value("verified") != true || email.Value("pending_address") != pending {
				t.Fatalf("want %s and then %v: %s", address, pending, email.Body)
			}
		}
		setEmail(anna, "mistyped@example.org").Want(204)
		mistyped := s.tokens(1, "mistyped@example.org")[0]
		s.ask("mistyped@example.org").Want(202)
		s.ask("anna").Want(202)
		toOldAddress := s.tokens(1, "anna@example.org")[0]
		want("anna@example.org", "mistyped@example.org")

		anna.Do(http.MethodDelete, "/me/email/pending", nil).Want(204)
		s.verify(mistyped).Refused(422, "bad_link")
		want("anna@example.org", nil)

		setEmail(anna, "New@example.org").Want(204)
		s.verify(s.tokens(1, "New@example.org")[0]).Want(204)
		want("New@example.org", nil)
		reset(s.Site, toOldAddress, "another-password").Refused(422, "bad_link")
		s.ask("anna@example.org").Want(202)
		s.ask("new@example.org").Want(202)
		s.tokens(1, "New@example.org")
	})
}

func TestAFormerUsernameAsksForAResetToo(t *testing.T) {
	eachWithMail(t, func(t *testing.T, s mailedSite) {
		s.verified("anna", "anna@example.org")
		s.Admin("admin").Do(http.MethodPut, "/admin/players/anna/username", JSON{"username": "carla"}).Want(204)
		s.ask("Anna").Want(202)
		reset(s.Site, s.tokens(1, "anna@example.org")[0], "another-password").Want(204)
	})
}

func TestAResetWorksOnceAndEndsEveryCredential(t *testing.T) {
	eachWithMail(t, func(t *testing.T, s mailedSite) {
		anna := s.verified("anna", "Anna@example.org")
		program := *anna
		program.Token = anna.Post("/me/tokens", JSON{"name": "bot", "scopes": []string{"play"}}).Want(201).String("token")
		socket := anna.Dial("me")
		socket.Next()
		s.ask("ANNA").Want(202)
		s.ask("anna@EXAMPLE.org").Want(202)
		tokens := s.tokens(2, "Anna@example.org")
		_, secret, _ := strings.Cut(tokens[0], "_")
		if strings.Contains(fmt.Sprint(dbtest.Contents(t, s.Config.Storage.Location)), secret) {
			t.Error("the database holds the link's secret")
		}

		reset(s.Site, tokens[0]+"A", "another-password").Refused(422, "bad_link")
		reset(s.Site, tokens[0], "short").Refused(422, "too_short")
		reset(s.Site, tokens[0], "another-password").Want(204)
		for _, token := range tokens {
			reset(s.Site, token, "a-third-password").Refused(422, "bad_link")
		}
		anna.Get("/me").Want(401)
		program.Get("/me").Want(401)
		if status := socket.Closed(); status != 4401 {
			t.Errorf("the socket closed with %d", status)
		}
		s.Stranger().Post("/sessions", JSON{"username": "anna", "password": apptest.Password}).Want(401)
		s.Stranger().Post("/sessions", JSON{"username": "anna", "password": "another-password"}).Want(201)
	})
}

func TestALinkEndsWithTimeOrWithThePassword(t *testing.T) {
	eachWithMail(t, func(t *testing.T, s mailedSite) {
		anna := s.verified("anna", "anna@example.org")
		s.ask("anna").Want(202)
		token := s.tokens(1, "anna@example.org")[0]
		s.Advance(time.Hour)
		reset(s.Site, token, "another-password").Refused(422, "bad_link")

		s.ask("anna").Want(202)
		token = s.tokens(1, "anna@example.org")[0]
		change := JSON{"current_password": apptest.Password, "new_password": "chosen-meanwhile"}
		anna.Login().Do(http.MethodPut, "/me/password", change).Want(204)
		reset(s.Site, token, "another-password").Refused(422, "bad_link")
	})
}

func TestAskingRevealsNoAccountAndFloodsNoMailbox(t *testing.T) {
	eachWithMail(t, func(t *testing.T, s mailedSite) {
		s.verified("anna", "family@example.org")
		s.verified("bruno", "family@example.org")
		for range 5 {
			for _, account := range []string{"family@example.org", "nobody@example.org", "nobody"} {
				if answer := s.ask(account).Want(202); len(answer.Body) > 0 {
					t.Fatalf("%s: %s", account, answer.Body)
				}
			}
		}
		s.tokens(6, "family@example.org")
		for range 5 {
			s.ask("nobody").Want(202)
		}
		s.ask("nobody").Refused(429, "rate_limited")

		carla := s.Register("carla").Login()
		for range 5 {
			setEmail(carla, "stranger@example.org").Want(204)
		}
		setEmail(carla, "stranger@example.org").Refused(429, "rate_limited")
	}, apptest.Limited)
}

func TestWithoutMailAnAdministratorIssuesTheLink(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		anna, admin := site.Register("anna").Login(), site.Admin("admin")
		setEmail(anna, "anna@example.org").Refused(409, "mail_off")
		anna.Post("/password-resets", JSON{"account": "anna"}).Refused(409, "mail_off")
		admin.Post("/admin/players/admin/reset-links", nil).Refused(409, "is_admin")
		issue := func() string {
			token, isPath := strings.CutPrefix(admin.Post("/admin/players/anna/reset-links", nil).Want(201).String("url"), "/reset-password?token=")
			if !isPath {
				t.Fatalf("without a public address, the link is %s", token)
			}
			return token
		}
		replaced, token := issue(), issue()
		wrong := JSON{"username": "anna", "password": "forgotten"}
		for anna.Post("/sessions", wrong).Status != http.StatusTooManyRequests {
		}
		reset(site, replaced, "another-password").Refused(422, "bad_link")
		reset(site, token, "another-password").Want(204)
		anna.Post("/sessions", JSON{"username": "anna", "password": "another-password"}).Want(201)

		token = issue()
		site.Advance(24 * time.Hour)
		reset(site, token, "a-third-password").Refused(422, "bad_link")
	}, apptest.FakeTime, apptest.Limited)
}

package peoplepages_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/mailtest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

type JSON = apptest.JSON

var linkPath = regexp.MustCompile(`/(verify-email|reset-password)\?token=\w+`)

func withMail(post *mailtest.Server) apptest.Option {
	return func(_ *apptest.Site, c *app.Config) { c.Mail, c.PublicURL = post.Config, "http://dama.example.org" }
}

func TestAPlayerConfirmsAnAddressAndResetsTheirPassword(t *testing.T) {
	post := mailtest.Start(t, "smtp")
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		mailed := func(subject string) string {
			site.Settle()
			sent := post.Take()
			if len(sent) != 1 || !strings.HasPrefix(sent[0].Subject, subject) {
				t.Fatalf("mails %q, want one about %q", sent, subject)
			}
			return linkPath.FindString(sent[0].Text)
		}
		anna, stranger := webtest.As(site.Register("anna")), webtest.Stranger(site)
		anna.Header.Set("Accept-Language", "it")
		anna.Get("/account").Submit("/account/email", "address", "anna@example.org", "password", "guess").Want(422).
			Submit("/account/email", "password", apptest.Password).Says("anna@example.org Da confermare")
		link := mailed("Conferma il tuo indirizzo")
		stranger.Get(link).Says("the account anna") // As a mail filter would.
		stranger.Get(link).Submit("/verify-email").Says("Your address is confirmed")
		stranger.Get(link).Want(422, "has been used already")

		anna.Get("/account").Submit("/account/email", "address", "mistyped@example.org", "password", apptest.Password).
			Says("anna@example.org Confermato", "mistyped@example.org Da confermare")
		mailed("Conferma il tuo indirizzo")
		anna.Get("/account").Submit("/email/pending/remove").Says("anna@example.org Confermato").Lacks("mistyped")

		stranger.Get("/login").Says("Forgotten your password?")
		stranger.Get("/forgot-password").Submit("/forgot-password", "account", "anna").Says("If that account")
		stranger.Get(mailed("Scegli una nuova password")).Submit("/reset-password", "new_password", "short").Want(422, "at least 8").
			Submit("/reset-password", "new_password", "Anna2026!").Want(422, "too easy to guess").
			Submit("/reset-password", "new_password", "another-password").Says("has been changed")
		anna.Get("/account").Says("Hai dimenticato la password?")
		stranger.Get("/account").Submit("/email/remove").Says("has been removed").Lacks("anna@example.org")
	}, withMail(post))
}

func TestThePagesRefuseTheCommonestNewPasswords(t *testing.T) {
	site := apptest.New(t)
	form := webtest.Stranger(site).Get("/register")
	for _, common := range []string{"password", "12345678", "PASSWORD1!", "qwertyuiop", "juventus", "zzzzzzzzzzzzz", "damiera2027", "newcomer1"} {
		form = form.Submit("/register", "username", "Newcomer", "password", common).Want(422, "too easy to guess")
	}
	form.Submit("/register", "password", apptest.Password).Says("Newcomer")

	// Programs may still choose one, and whoever has one can log in.
	site.Stranger().Post("/players", JSON{"username": "anna", "password": "12345678"}).Want(201)
	anna := webtest.Stranger(site)
	anna.Get("/login").Submit("/login", "username", "anna", "password", "12345678").Says()
	anna.Get("/account").Submit("/account/password", "current_password", "12345678", "new_password", "password").Want(422, "too easy to guess")
}

func TestAPlayerEndsSessionsDownloadsAndLeaves(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		player, phone := site.Register("anna"), webtest.Stranger(site)
		phone.Header.Set("User-Agent", "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/130.0 Mobile Safari/537.36")
		phone.Get("/login").Submit("/login", "username", "anna", "password", apptest.Password).Says()
		anna := webtest.As(player)
		anna.Get("/account").Lacks("E-mail").Says("Chrome · Android").Submit("/end").Lacks("Android").Submit("/end-others").Says("have ended")
		phone.Get("/account").Says("Log in")
		player.Get("/me").Want(http.StatusUnauthorized)

		export := anna.Get("/account/export").Says()
		if !strings.Contains(export.HTML, `"username":"anna"`) || !strings.Contains(export.Header.Get("Content-Disposition"), "damiera-anna.json") {
			t.Errorf("%v %s", export.Header, export.HTML)
		}
		anna.Get("/account/delete").Submit("/delete", "password", "guess").Want(422, "not your password").
			Submit("/delete", "password", apptest.Password).Says("has been deleted")
		anna.Get("/players/anna").Want(http.StatusNotFound)
	})
}

func fileReport(site *apptest.Site, text string) (path string) {
	rude, bruno := site.Register("rude"), site.Register("bruno")
	match := rude.Challenge(bruno, JSON{}).MatchID
	rude.Post("/matches/"+match+"/chat", JSON{"text": "<b>Test insult</b>"}).Want(201)
	return "/admin/reports/" + bruno.Post("/reports", JSON{"player": "rude", "match_id": match, "text": text}).Want(201).String("id")
}

func TestAnAdministratorHandlesAReport(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		report, admin, stranger := fileReport(site, "<i>See the chat</i>"), webtest.As(site.Admin("admin")), webtest.Stranger(site)
		stranger.Get("/players/rude").Lacks("Manage the account")
		admin.Get("/players/rude").Says("Manage the account")
		admin.Get("/admin").Says("<i>See the chat</i>")
		admin.Get(report).Says("<b>Test insult</b>").Submit("/close", "resolution", "Renamed").Says("There are none")
		admin.Get("/admin?status=closed").Says("See the chat")

		account := admin.Get("/admin/players/rude").Submit("/rename", "username", "bruno").Want(409, "taken").
			Submit("/rename", "username", "anna").Says("Formerly: rude").Submit("/suspend", "reason", "Insults").Says("Insults")
		admin.Get("/admin/players?prefix=an").Says("anna Suspended").Lacks("bruno")
		link := account.Submit("/reinstate").Submit("/reset-link").Says("Put the address of this site before it", "Back to the account anna")
		stranger.Get("/forgot-password").Says("Ask an administrator")
		stranger.Get(linkPath.FindString(link.HTML)).Says("the account anna")

		admin.Get("/admin/players").Submit("/registration").Says("Registration is closed").Submit("/registration").Says("Registration is open")
		admin.Get("/admin/log").Says("Registration closed", "Password link · anna", "End of suspension", "Change of name")
	})
}

func TestASuspendedPlayerCanBeWithdrawnLater(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		admin, anna := site.Admin("admin"), site.Register("anna")
		match := anna.Challenge(site.Register("bruno"), JSON{}).MatchID
		account := webtest.As(admin).Get("/admin/players/anna").Submit("/suspend")
		if site.Settle(); site.Match(match).Status.Over() {
			t.Fatal("a suspension alone ended the match")
		}
		account.Submit("/withdraw").Says("Withdrawal · anna")
		if site.Settle(); admin.Get("/matches/"+match).OK().String("winner") != "bruno" {
			t.Errorf("the match is %+v", site.Match(match))
		}
	})
}

func TestThePagesAreAccessibleOnAPhone(t *testing.T) {
	site := apptest.New(t, withMail(mailtest.Start(t, "smtp")))
	report, admin := fileReport(site, "A test report "+strings.Repeat("long", 30)), site.Admin("admin")
	admin.Do(http.MethodPut, "/me/email", JSON{"address": strings.Repeat("long", 12) + "@example.org", "password": apptest.Password}).Want(204)
	link := admin.Post("/admin/players/rude/reset-links", nil).Want(201).String("url")
	page := webtest.Browser(admin).Phone().Language("it")
	for name, path := range map[string]string{
		"account-care": "/account", "account-delete": "/account/delete", "reset": linkPath.FindString(link),
		"admin-reports": "/admin", "admin-report": report, "admin-accounts": "/admin/players", "admin-account": "/admin/players/rude",
	} {
		page.Go(path).Audit()
		page.Screenshot(name)
	}
}

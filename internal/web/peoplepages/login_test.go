package peoplepages_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestRegisterLogOutAndLogIn(t *testing.T) {
	visitor := webtest.Stranger(apptest.New(t))
	visitor.Get("/register").Submit("/register", "username", "tester", "password", "a long secret").
		Says("Welcome, tester").Submit("/logout").Says("You have logged out")
	visitor.Get("/").Lacks("You have logged out")

	login := visitor.Get("/account").Says("Log in")
	refused := login.Submit("/login", "username", "TESTER", "password", "not the secret").Want(http.StatusUnauthorized)
	if _, kept := refused.Form("/login"); kept.Get("username") != "TESTER" || kept.Get("password") != "" {
		t.Errorf("the refused form holds %v", kept)
	}
	if page := refused.Submit("/login", "password", "a long secret").Says("API tokens"); page.Path != "/account" {
		t.Errorf("logging in led to %s", page.Path)
	}
}

func TestARefusedRegistrationNamesItsField(t *testing.T) {
	site := apptest.New(t)
	site.Register("tester")
	form := webtest.Stranger(site).Get("/register")
	for _, c := range []struct {
		username, password, field string
		status                    int
	}{
		{"TESTER", "a long secret", "username", http.StatusConflict},
		{`"><script>`, "a long secret", "username", http.StatusUnprocessableEntity},
		{"nul\x00", "a long secret", "username", http.StatusUnprocessableEntity},
		{"newcomer", "short", "password", http.StatusUnprocessableEntity},
	} {
		page := form.Submit("/register", "username", c.username, "password", c.password).Want(c.status)
		if !strings.Contains(page.HTML, `<div id="`+c.field+`-notes"><p class="field-error"`) || strings.Contains(page.HTML, "<script>") {
			t.Errorf("%q: no error at %s, or markup got through: %s", c.username, c.field, page.Text)
		}
	}
}

func TestLoggingInNeverLeadsToAnotherSite(t *testing.T) {
	site := apptest.New(t)
	site.Register("tester")
	for _, next := range []string{"//", `/\`, "/\t/", "http://"} {
		// The other site is this one's own address, so that a failure goes nowhere else.
		next += strings.TrimPrefix(site.URL, "http://") + "/rules/english"
		page := webtest.Stranger(site).Get("/login").Submit("/login", "username", "tester", "password", apptest.Password, "next", next)
		if page.Path != "/" {
			t.Errorf("%q led to %s", next, page.Path)
		}
	}
}

func TestLoggingOutEndsTheSessionOnTheServer(t *testing.T) {
	site := apptest.New(t)
	site.Register("tester")
	home := webtest.Stranger(site).Get("/login").Submit("/login", "username", "tester", "password", apptest.Password)
	copied := webtest.Stranger(site)
	for _, cookie := range home.Cookies {
		if cookie.Name == accounts.CookieName {
			copied.Header.Set("Cookie", cookie.Name+"="+cookie.Value)
		}
	}
	copied.Get("/account").Says("API tokens")
	home.Submit("/logout")
	copied.Get("/account").Lacks("API tokens")
}

func TestCookiesAreSecureOnlyBehindHTTPS(t *testing.T) {
	site := apptest.New(t)
	site.Register("tester")
	secure := httptest.NewTLSServer(site.Echo)
	defer secure.Close()
	for _, address := range []string{site.URL, secure.URL} {
		form := url.Values{"username": {"tester"}, "password": {apptest.Password}, "_csrf": {"token"}}
		request, _ := http.NewRequest(http.MethodPost, address+"/login", strings.NewReader(form.Encode()))
		request.Header = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Cookie": {"damiera_csrf=token"}}
		response, err := secure.Client().Transport.RoundTrip(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		cookies := response.Cookies()
		if len(cookies) != 1 || !cookies[0].HttpOnly || cookies[0].SameSite != http.SameSiteLaxMode ||
			cookies[0].Secure != (address == secure.URL) {
			t.Errorf("%s set %v", address, cookies)
		}
	}
}

func TestChangingThePasswordLogsOutOtherDevicesOnly(t *testing.T) {
	player := apptest.New(t).Register("tester")
	here, elsewhere := webtest.As(player), webtest.As(player)
	account := here.Get("/account")
	account.Submit("/password", "current_password", "mistaken", "new_password", "another secret").Want(http.StatusUnprocessableEntity)
	elsewhere.Get("/account").Says("API tokens")
	account.Submit("/password", "current_password", apptest.Password, "new_password", "another secret").
		Says("Your password has changed", "API tokens")
	elsewhere.Get("/account").Lacks("API tokens")
}

func TestATokenIsShownOnceAndWorksUntilRevoked(t *testing.T) {
	site := apptest.New(t)
	visitor := webtest.As(site.Register("tester"))
	made := visitor.Get("/account").Submit("/tokens", "name", "<b>my bot</b>", "scopes", "play").Says("not shown again")
	bot := site.Stranger()
	bot.Token = regexp.MustCompile(`dmr_[\w-]+`).FindString(made.HTML)
	bot.Get("/me").OK()

	account := visitor.Get("/account").Says("<b>my bot</b> Read Play")
	if strings.Contains(account.HTML, bot.Token) {
		t.Error("the account page shows the secret")
	}
	account.Submit("/revoke").Says("revoked").Submit("/account/bot").Says("marked as a bot")
	bot.Get("/me").Want(http.StatusUnauthorized)
}

// Package webtest uses the pages as a browser without scripts would: it keeps
// cookies, follows redirects, and sends the forms that a page really holds.
package webtest

import (
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
)

// Visitor is one person at the site.
type Visitor struct {
	// Header goes with every request.
	Header http.Header
	t      testing.TB
	site   string
	client *http.Client
}

// Stranger returns a visitor who has not logged in.
func Stranger(site *apptest.Site) *Visitor {
	jar, _ := cookiejar.New(nil) // It fails only on options.
	return &Visitor{Header: http.Header{}, t: site.T, site: site.URL, client: &http.Client{Jar: jar}}
}

// As returns a visitor logged in as a player.
func As(player *apptest.Client) *Visitor {
	v := Stranger(player.Site)
	address, _ := url.Parse(v.site)
	v.client.Jar.SetCookies(address, []*http.Cookie{{Name: accounts.CookieName, Value: session(player)}})
	return v
}

// CopyOn returns a visitor at another server, who starts with this one's cookies.
func (v *Visitor) CopyOn(site *apptest.Site) *Visitor {
	other := Stranger(site)
	address, _ := url.Parse(v.site) // Cookies do not tell ports apart.
	other.client.Jar.SetCookies(address, v.client.Jar.Cookies(address))
	return other
}

// Browser returns a real browser's window, logged in as a player.
func Browser(player *apptest.Client) *browsertest.Page {
	player.Site.T.Helper()
	return browsertest.New(player.Site.T, player.Site.URL).SetCookie(accounts.CookieName, session(player))
}

func session(player *apptest.Client) string {
	t := player.Site.T
	credentials := accounts.Credentials{Username: player.Username, Password: apptest.Password}
	value, err := player.Site.Accounts.LoginBrowser(t.Context(), credentials, accounts.Client{})
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// Get opens a path.
func (v *Visitor) Get(path string) *Page {
	v.t.Helper()
	return v.send(http.MethodGet, path, "", "")
}

// Head asks for a path's headers alone.
func (v *Visitor) Head(path string) *Page {
	v.t.Helper()
	return v.send(http.MethodHead, path, "", "")
}

// Post sends exactly these values, with no token unless they hold one.
func (v *Visitor) Post(path string, values url.Values) *Page {
	v.t.Helper()
	return v.send(http.MethodPost, path, values.Encode(), "")
}

// PostFile is Post with a file in the field "file".
func (v *Visitor) PostFile(path string, values url.Values, content string) *Page {
	v.t.Helper()
	var body strings.Builder // It takes every write.
	parts := multipart.NewWriter(&body)
	for name, list := range values {
		for _, value := range list {
			_ = parts.WriteField(name, value)
		}
	}
	file, _ := parts.CreateFormFile("file", "test")
	_, _ = io.WriteString(file, content)
	_ = parts.Close()
	return v.sendAs(parts.FormDataContentType(), http.MethodPost, path, body.String(), "")
}

func (v *Visitor) send(method, path, body, referer string) *Page {
	v.t.Helper()
	return v.sendAs("application/x-www-form-urlencoded", method, path, body, referer)
}

func (v *Visitor) sendAs(mediaType, method, path, body, referer string) *Page {
	v.t.Helper()
	request, err := http.NewRequest(method, v.site+path, strings.NewReader(body))
	if err != nil {
		v.t.Fatal(err)
	}
	request.Header = v.Header.Clone()
	request.Header.Set("Content-Type", mediaType)
	if referer != "" {
		request.Header.Set("Referer", v.site+referer)
	}
	response, err := v.client.Do(request)
	if err != nil {
		v.t.Fatal(err)
	}
	defer response.Body.Close()
	markup, err := io.ReadAll(response.Body)
	if err != nil {
		v.t.Fatal(err)
	}
	return newPage(v, response, string(markup))
}

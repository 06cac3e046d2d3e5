package identity_test

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/platform/identity"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/mailtest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

type JSON = apptest.JSON

func TestEveryServerShowsWhatTheOperatorSets(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		admin, twin := site.Admin("admin"), site.Twin()
		change := func(body JSON) *apptest.Response { return admin.Do(http.MethodPatch, "/admin/site", body) }
		webtest.Stranger(twin).Get("/privacy").Says("Damiera stores what it needs")

		change(JSON{"name": " Dama <di> prova ", "privacy": "One <b>paragraph</b>.\n\nSee https://example.org/a.", "version": 1}).OK()
		change(JSON{"contact": "test@example.org"}).OK()
		change(JSON{"name": "Stale", "version": 1}).Refused(409, "site_changed")
		change(JSON{"name": "Two\nlines"}).Refused(422, "bad_characters")
		change(JSON{"privacy": strings.Repeat("è", identity.MaxPrivacy+1)}).Refused(422, "too_long")
		admin.Do(http.MethodPut, "/admin/site/logo", "").Refused(422, "not_a_picture")
		var file bytes.Buffer
		if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 8, 8))); err != nil {
			t.Fatal(err)
		}
		logo := admin.Do(http.MethodPut, "/admin/site/logo", file.String()).OK().String("logo")

		twin.Settle()
		page := webtest.Stranger(twin).Get("/privacy").Says("One <b>paragraph</b>.").Lacks("stores what it needs")
		for _, want := range []string{
			"· Dama &lt;di&gt; prova</title>", `<img src="` + logo + `"`, `href="https://example.org/a"`, `href="mailto:test@example.org"`,
		} {
			if !strings.Contains(page.HTML, want) || strings.Contains(page.HTML, "Damiera") {
				t.Errorf("the page lacks %s, or has the standard name", want)
			}
		}

		webtest.As(admin).Get("/admin/site").Submit("/admin/site", "name", "", "privacy", "", "remove_logo", "on").Says("are saved")
		webtest.Stranger(site).Get("/privacy").Says("Damiera stores what it needs", "test@example.org")
		if status := webtest.Stranger(site).Get(logo).Status; status != 404 {
			t.Errorf("the old logo answers %d", status)
		}
	})
}

func TestMailsCarryTheSitesNameAndContact(t *testing.T) {
	t.Parallel()
	post := mailtest.Start(t, "smtp")
	site := apptest.New(t, func(_ *apptest.Site, c *app.Config) { c.Mail, c.PublicURL = post.Config, "https://dama.example.org" })
	admin := site.Admin("admin")
	admin.Do(http.MethodPatch, "/admin/site", JSON{"name": "Dama di prova", "contact": "test@example.org"}).OK()
	admin.Do(http.MethodPut, "/me/email", JSON{"address": "admin@example.org", "password": apptest.Password})
	site.Eventually("a mail arrives", func() bool {
		site.Settle()
		mails := post.Take()
		for _, mail := range mails {
			if !strings.HasSuffix(mail.Subject, "Dama di prova") || !strings.Contains(mail.Text, "test@example.org") {
				t.Errorf("%+v", mail)
			}
		}
		return len(mails) > 0
	})
}

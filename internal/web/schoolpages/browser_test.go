package schoolpages_test

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

func TestATeacherPrintsSlipsAndAPupilLogsIn(t *testing.T) {
	site := apptest.New(t)
	teacher := site.Register("teacher")
	club, _ := teacher.NewClub("Scuola di prova")
	var list strings.Builder
	for i := range 14 {
		fmt.Fprintf(&list, "Cognome%c Prova%c\n", 'a'+i, 'a'+i)
	}

	page := webtest.Browser(teacher).Phone().Language("it").Go("/clubs/" + club + "/classes")
	page.Follow("#new-class")
	page.Fill("#class", "3B")
	page.Click(`[value="first_name_first"]`)
	page.Fill("#roster", list.String())
	page.Screenshot("class-list")
	page.Follow("#roster-form button")
	page.WaitText("#preview", "→ Cognomea P.")
	// The teacher mends the order, and sees its effect before anything is made.
	page.Click(`#preview [value="surname_first"]`)
	page.Follow("#import")
	page.WaitText("#preview", "→ Provaa C.")
	page.Screenshot("class-preview")
	page.Follow("#import")
	username, password := page.Text(".slip-username"), page.Text(".slip-password")
	page.Glance("class-slips")
	sheets := page.Printed("class-slips")
	if len(sheets) != 2 || strings.Count(sheets[0], "Nome utente") != 12 || !strings.Contains(sheets[0], password) {
		t.Errorf("the sheets are %q", sheets)
	}

	pupil := webtest.Stranger(site)
	pupil.Get("/login?next=/play").Submit("/login", "username", username, "password", password).Says("This is a class account")

	page.Go("/clubs/" + club + "/classes")
	page.Click("#pupil-" + username + " summary")
	page.Click(".whole-class summary")
	page.Screenshot("classes")
	page.Audit()
	page.Follow("#pupil-" + username + ` [action$="/passwords"] button`)
	if page.Count(".slips li") != 1 || page.Text(".slip-password") == password || !strings.HasPrefix(pupil.Get("/account").Path, "/login") {
		t.Error("the password was not replaced")
	}
}

func TestALongNameAndAWideLogoFitAPhone(t *testing.T) {
	logo := filepath.Join(t.TempDir(), "logo.png")
	file, err := os.Create(logo)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := png.Encode(file, image.NewPaletted(image.Rect(0, 0, 600, 400), color.Palette{color.RGBA{B: 160, A: 255}})); err != nil {
		t.Fatal(err)
	}
	page := webtest.Browser(apptest.New(t).Admin("admin")).Phone().Language("it").Go("/admin/site")
	page.Fill("#name", "Associazione Damistica Scolastica Prova")
	page.Fill("#contact", "segreteria@example.org")
	page.Upload("#logo", logo)
	page.Follow("#site button")
	page.Wait(`.brand img[src^="/pictures/"]`)
	page.InView(".brand", ".site-account")
	page.Screenshot("admin-site")
	page.Go("/privacy").WaitText("main", "Associazione Damistica Scolastica Prova conserva")
	page.Screenshot("privacy")
	page.Audit()
}

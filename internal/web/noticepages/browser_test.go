package noticepages_test

import (
	"bytes"
	"cmp"
	"image/png"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// scan reads the QR code on the first page of a PDF file.
func scan(t *testing.T, pdf string) string {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	raster, err := exec.CommandContext(t.Context(), "pdftoppm", "-png", "-gray", "-singlefile", "-r", "120", pdf).Output()
	check(err)
	picture, err := png.Decode(bytes.NewReader(raster))
	check(err)
	bitmap, err := gozxing.NewBinaryBitmapFromImage(picture)
	check(err)
	code, err := qrcode.NewQRCodeReader().Decode(bitmap, map[gozxing.DecodeHintType]any{gozxing.DecodeHintType_TRY_HARDER: true})
	check(err)
	return code.GetText()
}

func timetable(rounds int) (lines []JSON) {
	for i := range rounds {
		lines = append(lines, JSON{"round": i + 1, "at": time.Date(2030, 6, 15+i/4, 7+2*(i%4), 30, 0, 0, time.UTC)})
	}
	return lines
}

func filler(length int) string {
	return strings.Repeat("Testo di prova per il Bando, ", length)[:length]
}

func TestFromThePrintedNoticeToTheDeskOnAPhone(t *testing.T) {
	folder := cmp.Or(os.Getenv("DAMIERA_SCREENSHOTS"), t.TempDir())
	t.Setenv("DAMIERA_SCREENSHOTS", folder)
	site := apptest.New(t)
	me := site.Register("organiser")
	club, _ := me.NewClub("Circolo di prova", "Socio Prova")
	o := newOpen(me, JSON{"club_id": club})
	desk := webtest.Browser(me).Language("it")

	usual := JSON{
		"venue": "Sala di prova, via di Prova 1", "arbiters": []string{"Arbitro Uno", "Arbitro Due"}, "fee": "15 €, juniores 5 €",
		"rate_of_play": "20 minuti più 10 secondi a mossa", "time_zone": "Europe/Rome", "timetable": timetable(7),
	}
	longest := JSON{
		"venue": filler(200), "arbiters": slices.Repeat([]string{filler(80)}, 10), "fee": filler(200), "rate_of_play": filler(200),
		"time_zone": "Europe/Rome", "timetable": timetable(40),
	}
	for _, sheet := range []struct {
		name string
		plan JSON
		last string
	}{
		{"notice-longest", JSON{"name": filler(100), "place": filler(100), "description": filler(5000), "hall": longest}, "descrizione completa"},
		{"notice-medium", JSON{"name": filler(100), "description": filler(1700) + " Fine.", "hall": usual}, "Fine."},
		{"notice", JSON{"name": filler(100), "description": filler(920) + " Fine.", "hall": usual}, "Fine."},
	} {
		me.Do(http.MethodPut, o.path, planWith(sheet.plan)).OK()
		pages := desk.Go(o.path + "/notice").Printed(sheet.name)
		if len(pages) != 1 || !strings.Contains(pages[0], sheet.last) || !strings.Contains(pages[0], "Turno 7") {
			t.Errorf("%s is printed as %q", sheet.name, pages)
		}
		if got, want := scan(t, filepath.Join(folder, sheet.name+".pdf")), site.URL+me.Get(o.path).String("short_path"); got != want {
			t.Errorf("the code of %s reads %s, want %s", sheet.name, got, want)
		}
	}

	me.Do(http.MethodPut, o.path, planWith(nil)).OK()
	phone := browsertest.New(t, site.URL).Phone().Language("it").WithoutScripts()
	phone.Go(o.path).Screenshot("notice-event")
	phone.Follow("#to-apply")
	phone.Fill("#name", "Prova Socio")
	phone.Fill("#card", "123")
	phone.Screenshot("application-form")
	phone.Follow("#apply button")
	phone.WaitText("#application", "In attesa")
	phone.Screenshot("application-own")
	link := strings.TrimPrefix(phone.Attribute("#own-link", "value"), site.URL)
	o.apply(JSON{"name": "Giocatore di prova dal nome molto lungo", "card": "123", "club": "Circolo di prova", "birth_year": 1970})

	desk.Phone().Go(o.path + "/desk/applications").Screenshot("applications")
	desk.Follow(".accept-known")
	phone.Go(link).WaitText("#application", "Accettata")
	desk.Follow(".accept")
	desk.Follow("#to-reception")
	desk.Click(`[name="paid"]`)
	desk.WaitText("#reception-counts", "quote pagate: 1")
	desk.Click(`[name="present"]`)
	desk.WaitText("#reception-counts", "presenti: 1")
	desk.Screenshot("reception")
	desk.Audit()
	desk.Go(o.path + "/edit").Click("#hall_zone")
	desk.Glance("plan-hall")
	desk.Audit()
}

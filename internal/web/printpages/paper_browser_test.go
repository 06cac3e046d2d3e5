package printpages_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	goqr "github.com/piglig/go-qr"

	"github.com/damiera/damiera/internal/events/boardreports"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

// longest pads a text to the 100 characters that a name may have.
func longest(start, end string) string {
	return start + strings.Repeat(" Lunghissimo", 9)[:100-len(start)-len(end)-2] + "o " + end
}

// field has names that begin with "Ospite" and a number, and end with "Fine" and that number. The first few, and every tenth, are long.
func field(size int) (lines []string) {
	for i := 1; i <= size; i++ {
		start, end := fmt.Sprintf("Ospite%03d", i), fmt.Sprintf("Fine%03d", i)
		if i <= 5 || i%10 == 0 {
			lines = append(lines, longest(start, end)+";Associazione Sportiva Dilettantistica Circolo di Prova Nord;Nazionale")
		} else {
			lines = append(lines, start+" "+end+";Circolo di Prova;Regionale")
		}
	}
	return lines
}

// spilling finds whatever in the paper is larger than its box.
const spilling = `[...document.querySelectorAll('.paper :is(section, table, td, th, dd), .paper-diploma p')]
	.filter(e => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 4 || e.offsetWidth > document.querySelector('.paper > *').offsetWidth + 1)
	.map(e => e.outerHTML.slice(0, 200)).slice(0, 3)`

// sheetCheck is what a printed sheet must be.
type sheetCheck struct {
	sheet string
	// least and most bound its pages, which depend a little on the fonts where a table runs on.
	least, most int
	// names is how many entrants it names, and heading a word that every page has.
	names   int
	heading string
}

func (c sheetCheck) run(t *testing.T, page *browsertest.Page, e *webtest.Event, size int) {
	t.Helper()
	name, _, _ := strings.Cut(c.sheet, "?")
	name = fmt.Sprintf("print-%s-%d", name, size)
	var spilt []string
	if page.Go(e.Path+"/print/"+c.sheet).Eval(spilling, &spilt); len(spilt) > 0 {
		t.Errorf("%s: these do not fit: %q", name, spilt)
	}
	pages := page.Printed(name)
	if len(pages) < c.least || len(pages) > c.most {
		t.Errorf("%s has %d pages, want %d to %d", name, len(pages), c.least, c.most)
	}
	for i, text := range pages {
		signed := strings.Contains(text, "direttore")
		if !signed && (!strings.Contains(text, "Ospite") || !strings.Contains(text, c.heading)) {
			t.Errorf("%s: page %d lacks names or %q:\n%s", name, i+1, c.heading, text)
		}
	}
	text, whole := strings.Join(pages, ""), 0
	for i := 1; i <= size; i++ {
		if starts := strings.Count(text, fmt.Sprintf("Ospite%03d", i)); starts > 0 && starts == strings.Count(text, fmt.Sprintf("Fine%03d", i)) {
			whole++
		}
	}
	if whole != c.names {
		t.Errorf("%s has %d whole names, want %d", name, whole, c.names)
	}
}

func TestEverySheetFitsA4(t *testing.T) {
	organiser := apptest.New(t).Register("organiser")
	page := webtest.Browser(organiser).Desktop().Language("it")
	plan := twoGames(tournament.Swiss)
	plan.Name = longest("Campionato di Prova", "Assoluto")

	small := withRoster(organiser, plan, field(7)...).Start()
	page.Go(small.Path + "/print/cards")
	card := page.PrintedPage(1)
	// The first card's code is in the top right of the page.
	corner := image.Rect(card.Bounds().Dx()*3/4, 0, card.Bounds().Dx(), card.Bounds().Dy()/4)
	address, err := goqr.Decode(card.(interface {
		SubImage(image.Rectangle) image.Image
	}).SubImage(corner))
	if want := organiser.Site.URL + boardreports.AddressOf(organiser.Site.Event(small.ID).State, small.Open()[0].MatchID).Path; err != nil || address != want {
		t.Fatalf("the card's code reads %q (%v), want %q", address, err, want)
	}

	for _, c := range []sheetCheck{{"cards", 1, 1, 6, "Tavolo"}, {"score-sheets", 6, 6, 6, "Apertura"}, {"pairings", 1, 1, 7, "Avversario"}} {
		c.run(t, page, small, 7)
	}
	award(small.PlayRounds(3))
	for _, c := range []sheetCheck{{"crosstable", 1, 1, 7, "Punti"}, {"diplomas?for=all", 7, 7, 7, "posto"}, {"report", 2, 3, 7, ""}} {
		c.run(t, page, small, 7)
	}
	page.Phone().Go(small.Path + "/print").Audit()
	page.Screenshot("print-choices")

	page.Desktop()
	plan.Rounds = 1
	large := withRoster(organiser, plan, field(150)...).Start()
	for _, c := range []sheetCheck{{"cards", 19, 19, 150, "Tavolo"}, {"pairings", 4, 8, 150, "Avversario"}} {
		c.run(t, page, large, 150)
	}
	award(large.PlayRounds(1))
	for _, c := range []sheetCheck{{"crosstable", 4, 7, 150, "Punti"}, {"report", 9, 15, 150, "iocatore"}} {
		c.run(t, page, large, 150)
	}
}

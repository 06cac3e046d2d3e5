package clubpages_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func memberList(t *testing.T, count int) string {
	list := "Elenco dei soci\r\nCognome;Nome;Tessera;Categoria;Elo\r\n"
	for number := 1; number <= count; number++ {
		list += fmt.Sprintf("Prova;Socio%02d;T-%d;Regionale;%d\r\n", number, 7000+number, 2000-number)
	}
	file := filepath.Join(t.TempDir(), "soci.csv")
	if err := os.WriteFile(file, []byte(list), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

// runEvening ticks four members into a knockout of the series, which the favourites win.
func runEvening(page *browsertest.Page, club, seriesID string, came ...int) (path string) {
	page.Go(club).Follow(`#club-tools a[href^="/tournaments/new"]`)
	page.Fill("#name", "Serata di prova")
	page.Click(`[name="venue"][value="room"]`)
	page.Fill(`[name="series_id"]`, seriesID)
	page.Follow("#save")
	path = page.Path()
	page.Go(path + "/desk").Follow(`a[href$="/desk/members"]`)
	for _, number := range came {
		page.Fill(`.ticks-search input`, fmt.Sprintf("socio%02d", number))
		page.WaitUntil(`document.querySelectorAll(".ticks li:not([hidden])").length === 1`)
		page.Click(".ticks li:not([hidden]) input")
	}
	page.Follow("#save")
	page.Go(path + "/desk").Follow(`form[action$="/start"] .button`)
	const button = `.desk-quick [value="first"]`
	for range 3 {
		page.Wait(button)
		page.WaitUntil(fmt.Sprintf("getComputedStyle(document.querySelector(%q)).pointerEvents !== 'none'", button))
		board := page.Attribute(".desk-quick", "action")
		page.Click(button)
		page.WaitGone(fmt.Sprintf(`.desk-quick[action=%q]`, board))
	}
	page.Wait(".place-1")
	return path
}

func TestAClubsSeasonOnAPhone(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	page := webtest.Browser(site.Register("test-secretary")).Language("it").Phone().Go("/clubs/new")
	page.Fill("#name", "Circolo di prova")
	page.Follow("main .button.primary")
	club := page.Path()

	page.Follow(`#club-tools a[href$="/roster"]`)
	page.Upload("#file", memberList(t, 30))
	page.Follow("#roster-form .button")
	page.WaitText("#import", "30")
	page.Follow("#import")

	page.Go(club).Follow(`a[href^="/series/new"]`)
	page.Fill(`[name="name"]`, "Stagione di prova")
	page.Fill(`[name="points_by_place"]`, "10 6 3")
	page.Follow(".series-form .button.primary")
	season := strings.TrimSuffix(page.Path(), "/events")
	seriesID := strings.TrimPrefix(season, "/series/")

	runEvening(page, club, seriesID, 1, 2, 3, 4)
	runEvening(page, club, seriesID, 1, 2, 5, 6)
	last := runEvening(page, club, seriesID, 1, 3, 5, 30)
	table := func() (lines string) {
		page.Go(season).Eval(`[...document.querySelectorAll(".series-table tbody tr")].slice(0, 4)
			.map((row) => row.querySelector("a").textContent + "=" + row.querySelector("b").textContent).join(" ")`, &lines)
		return strings.ReplaceAll(lines, "Prova Socio", "")
	}
	if got := table(); got != "01=30 02=12 03=9 05=6" {
		t.Errorf("after three evenings: %s", got)
	}

	page.Go(last + "/rounds/knockout/2").Follow(".event-manage")
	page.Click(`#result [value="second"]`)
	page.Follow("#result .button")
	page.Follow(`[name="confirm"]`)
	if got := table(); got != "01=26 03=13 02=12 05=6" {
		t.Errorf("after the last final was corrected: %s", got)
	}
	page.Screenshot("season-table")

	site.Settle()
	page.Follow(".series-table tbody tr:nth-child(2) a")
	page.Follow(`main a[href^="/players/"]`)
	page.WaitText("h1", "Prova Socio03")
	page.WaitText("#results", "Serata di prova")
	if events := page.Count(`#results .person-place`); events != 2 {
		t.Errorf("the member's page lists %d evenings", events)
	}
	page.Screenshot("season-member")
	page.Go(club).Screenshot("season-club")
}

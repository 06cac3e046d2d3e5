package deskpages_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

// roster is as an Italian spreadsheet saves it: a title, semicolons and Windows-1252.
const roster = "Torneo di prova;;\r\n\r\nNOME;Circolo;Elo\r\n" +
	"Ospite Uno;Forl\xec;1800\r\nOspite Due;Cant\xf9;1700\r\nOspite Tre;;1600\r\nOspite Quattro;;\r\n"

func TestOverTheBoardFromRosterToPodium(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	file := filepath.Join(t.TempDir(), "iscritti.csv")
	if err := os.WriteFile(file, []byte(roster), 0o600); err != nil {
		t.Fatal(err)
	}
	desk := webtest.Browser(site.Register("organiser")).Language("it").Go("/tournaments/new")
	desk.Fill("#name", "Coppa di prova")
	desk.Click(`[name="venue"][value="room"]`)
	desk.Click("#third_place")
	desk.Fill("#entrants", "4")
	desk.WaitText("#estimate", "2 turni, 4 incontri")
	desk.Follow("#save")
	path := desk.Path()
	projector := browsertest.New(t, site.URL).Go(path + "/projector")

	desk.Follow("#to-desk")
	desk.Follow(`a[href$="/desk/roster"]`)
	desk.Upload("#file", file)
	desk.Follow("#roster-form .button")
	desk.WaitText("#preview", "Forlì")
	desk.Follow("#preview .button")
	projector.WaitText(".event-names", "Ospite Quattro")

	desk.Go(path + "/desk").Follow(`form[action$="/start"] .button`)
	desk.Click(armed(desk, `.desk-quick [value="second"]`)) // a slip: Uno won
	desk.WaitText(".event-score.finished", "0–1")
	desk.Keys("a") // The next board has the focus.
	desk.WaitText(".event-place", "Terzo posto")
	desk.Click(armed(desk, `.desk-quick [value="first"]`))
	projector.WaitText("#knockout .bracket-round:nth-child(2) .won", "Ospite Quattro")

	desk.Go(path + "/rounds/knockout/1").Follow(".event-manage")
	desk.Click(`#result [value="first"]`)
	desk.Fill("#result-reason", "Risultato invertito")
	desk.Follow("#result .button")
	desk.WaitText("#correction .notice", "Questi 2 incontri dipendono dal vecchio risultato")
	desk.WaitText("#resets", "Finale")
	desk.Follow(`[name="confirm"]`)

	desk.Click(armed(desk, `.desk-quick [value="first"]`))
	desk.Wait(".event-score.finished")
	desk.Click(armed(desk, `.desk-quick [value="second"]`))
	projector.WaitText(".bracket-champion.known", "Ospite Uno")
	desk.WaitText(".place-1", "Ospite Uno")
	desk.WaitText(".place-2", "Ospite Due")
	desk.WaitText(".place-3", "Ospite Tre")
	desk.Go(path+"/log").WaitText(".event-log", "Motivo: Risultato invertito")
}

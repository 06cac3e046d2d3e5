package deskpages_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestRosterIsCorrectedInItsPreviewOnAPhone(t *testing.T) {
	r, book := newRoom(t, 0, 3, nil), excelize.NewFile()
	file := filepath.Join(t.TempDir(), "iscritti.xlsx")
	_, err := book.NewSheet("Riserve")
	err = errors.Join(err, book.SetCellValue("Riserve", "A1", "Ospite Riserva"))
	for i, row := range [][]any{
		{"Torneo di prova"}, {"Cognome", "Nome", "Tesserato presso", "Elo FID", "E-mail"}, {"Ragazzi"},
		{"Ospite", "Uno", "Circolo Damistico del Nord", 1820, "uno@example.org"}, {"Ospite", "Due", "Sud", 1640},
		{"Ospite", "Tre", "Sud", "alto"}, {"Totale", 3},
	} {
		err = errors.Join(err, book.SetSheetRow("Sheet1", "A"+string(rune('1'+i)), &row))
	}
	if err := errors.Join(err, book.SaveAs(file)); err != nil {
		t.Fatal(err)
	}
	p := webtest.Browser(r.organiser).Phone().Language("it").Go(r.path + "/desk/roster")
	p.Upload("#file", file)
	p.Follow("#roster-form .button")
	p.WaitText("#preview", "«alto» non è un punteggio")
	p.Audit()
	p.Screenshot("roster-preview")

	p.WithoutScripts()
	p.Click(`[name="line"][value="3"]`)
	p.Click(`[name="line"][value="6"]`)
	p.Follow("#review")
	p.Fill("#column_3", "club")
	p.Follow("#import") // A changed column is shown before anyone is entered.
	p.WaitText(".roster-lines", "Circolo Damistico del Nord")
	p.Screenshot("roster-corrected")
	p.Click(`[name="line"][value="5"]`)
	p.Follow("#import")
	r.desk.Get(r.path + "/entrants").Says("Ospite Uno Circolo Damistico del Nord 1820").Lacks("Due").Lacks("Ragazzi")

	p.Go(r.path+"/desk/roster").Upload("#file", file)
	p.Follow("#roster-form .button")
	p.Fill("#sheet", "Riserve")
	p.Follow("#review")
	p.WaitText(".roster-lines", "Ospite Riserva")
}

func TestRosterWithoutANameColumnLetsOneBeChosen(t *testing.T) {
	r := newRoom(t, 0, 3, nil)
	r.desk.Get(r.path+"/desk/roster").Submit("/roster", "roster", "Wer;Club;Elo\nOspite Uno;Nord;1820").Says("No column was taken").
		Submit("/import", "column_1", "name").Says("Ospite Uno Nord 1820", "Nobody").
		Submit("/import").Says("Ospite Uno Nord 1820").Lacks("Preview")
}

func TestImportPageWarnsOfAnotherEdition(t *testing.T) {
	sample, err := os.ReadFile("../../../tournament/trf/testdata/points-record-with-z.trf")
	if err != nil {
		t.Fatal(err)
	}
	desk := newRoom(t, 0, 3, nil).desk
	action, values := desk.Get("/tournaments/import").Form("/tournaments/import")
	desk.PostFile(action, values, string(sample)+"192 FIDE_DUTCH_2017").Says("the file names the rules FIDE_DUTCH_2017")
}

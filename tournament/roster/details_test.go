package roster

import (
	"fmt"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func detailsOfLast(t *testing.T, data []byte) string {
	t.Helper()
	read, err := Read(data, Choices{})
	if err != nil {
		t.Fatalf("%q: %v", data, err)
	}
	rows := read.Rows()
	row := rows[len(rows)-1]
	if row.Problem != "" {
		return string(row.Problem)
	}
	return fmt.Sprintf("%s/%s/%s/%s/%d", row.Name, row.FirstName, row.Card, row.Category, row.BirthYear)
}

func TestCardsCategoriesAndBirthYears(t *testing.T) {
	const whole = "Prova Uno//123/B/1985"
	for text, want := range map[string]string{
		"Nome;Tessera;Categoria;Anno di nascita\nProva Uno;123;B;1985":                 whole,
		"Socio;N. tessera;Cat.;Data di nascita\nProva Uno;123;B;01/02/1985":            whole,
		"Nominativo;Tessera FID n°;Ctg;Nato/a il\nProva Uno;123,00;B;1 febbraio 1985":  whole,
		"Member,Card no.,Category,Date of birth\nProva Uno,123,B,1985-02-01 00:00:00":  whole,
		"Name,Membership number,Age category,Year\nProva Uno,123.0,B,\"1,985\"":        whole,
		"Nome;Scadenza tessera;Nato a;Anno\nProva Due;1;A;2030\nProva Uno;2;B;2030":    "Prova Uno////0",
		"Nome;Tessera;Cat;Nascita\nProva Uno;-;-;n.d.":                                 "Prova Uno////0",
		"Nome;Tessera\nProva Uno;0\nProva Uno;00123":                                   "Prova Uno//00123//0",
		"Nome;Tessera\nProva Due;00123\nProva Uno;123":                                 "duplicate_card",
		"Nome;Tessera\nProva Uno;1,23E+11":                                             "rounded_card",
		"Nome;Data di nascita\nProva Uno;01/02/85":                                     "bad_birth_year",
		"Nome;Anno di nascita\nProva Uno;2010/2011":                                    "bad_birth_year",
		"Nome;Anno di nascita\nProva Uno;19855":                                        "bad_birth_year",
		"Nome;Anno di nascita\nProva Uno;1950\nProva Uno;1985":                         "Prova Uno////1985",
		"Cognome;Nome\nDi Prova;Uno Bis":                                               "Di Prova Uno Bis/Uno Bis///0",
		"Cognome e nome\nDi Prova Uno":                                                 "Di Prova Uno/Uno///0",
		"Nome e cognome\nUno Di Prova":                                                 "Uno Di Prova////0",
		"Nome\nProva, Uno":                                                             "Prova, Uno/Uno///0",
		"Elenco soci\nCategoria\nNome;Categoria\nProva Uno;Under 14\n30 soci in tutto": "Prova Uno///Under 14/0",
	} {
		if got := detailsOfLast(t, []byte(text)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestDatesOfBirthInAWorkbook(t *testing.T) {
	for _, from1904 := range []bool{false, true} {
		book := excelize.NewFile()
		for _, err := range []error{
			book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}),
			book.SetSheetRow("Sheet1", "A1", &[]any{"Nome", "Tessera", "Data di nascita"}),
			book.SetSheetRow("Sheet1", "A2", &[]any{"Prova Uno", 31079, time.Date(1985, 12, 31, 0, 0, 0, 0, time.UTC)}),
		} {
			if err != nil {
				t.Fatal(err)
			}
		}
		file, err := book.WriteToBuffer()
		if err != nil {
			t.Fatal(err)
		}
		if got, want := detailsOfLast(t, file.Bytes()), "Prova Uno//31079//1985"; got != want {
			t.Errorf("from 1904 %v: got %q, want %q", from1904, got, want)
		}
	}
}

func TestParseDoesWithoutDetailsThatAreAtFault(t *testing.T) {
	rows, err := Parse([]byte("Nome;Data di nascita;Elo\nProva Uno;01/02/85;1800"))
	if err != nil || len(rows) != 1 || rows[0].Problem != "" || rows[0].Rating != 1800 {
		t.Errorf("got %+v, %v", rows, err)
	}
}

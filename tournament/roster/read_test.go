package roster

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestSavedFiles(t *testing.T) {
	const rated, clubs = "Ospite Uno/Circolo Nord/2011/ | Ospite Due/Circolo Sud/1760/", "Ospite Uno/Nord/1820/ | Ospite Due/Sud/1640/"
	for name, want := range map[string]string{
		"elo-int-nat": rated, "elo-fide": rated, "club-city": rated, "surname-column": clubs, "title-no-header": clubs,
		"longer-headers":     "Ospite Uno/Nord/1820/",
		"cells-like-headers": "Ospite Uno//0/ | Ospite Due//0/",
		"club-named-total":   "Ospite Uno/Total Dama/1820/ | Ospite Due/Sud/1640/",
	} {
		data, err := os.ReadFile("testdata/" + name + ".csv")
		if err != nil {
			t.Fatal(err)
		}
		if rows, err := Parse(data); err != nil || summary(rows) != want {
			t.Errorf("%s: got %q, %v; want %q", name, summary(rows), err, want)
		}
	}
}

// doubts lists those of the columns by letter, and then those of the lines by number.
func doubts(r Roster) string {
	var all []string
	for i, c := range r.Columns {
		if c.Doubt != "" {
			all = append(all, fmt.Sprintf("%c:%s", 'A'+i, c.Doubt))
		}
	}
	for _, line := range r.Lines {
		if line.Doubt != "" && line.Doubt != Header {
			all = append(all, fmt.Sprintf("%d:%s", line.Line, line.Doubt))
		}
	}
	return strings.Join(all, " ")
}

func TestNothingIsGuessedOrDroppedInSilence(t *testing.T) {
	for text, want := range map[string]string{
		"N.;Cognome;Nome;Società;Elo FID;Note\n1;Prova;Uno;Nord;1820;": "",
		"Prova Uno\nProva Due":                            "",
		"Nome;Verein;Elo;Elo\nProva Uno;Nord;1820;1700":   "B:unused_column D:unused_column",
		"Nome;Circolo preferito\nProva Uno;Nord":          "B:unsure_heading",
		"Nome;Note\nProva Uno;\"forse\nProva Due;":        "B:unused_column 2:several_lines",
		"Ragazzi\nProva Uno 1820":                         "1:like_title 2:number_in_name",
		"Nome;Elo\nProva;1820\nSomma;1820":                "3:like_title",
		"Prova;Uno\nProva;Due":                            "A:no_heading B:no_heading",
		"Prova, Uno\nProva, Due":                          "A:no_heading B:no_heading",
		"Chi;Circolo\nProva Uno;Nord":                     "A:no_heading B:no_heading 1:like_header",
		"Natale\nNome;Elo\nRagazzi\nProva;1820\nTotale;1": "1:title 3:lone_cell 5:total",
	} {
		if r, err := Read([]byte(text), Choices{}); err != nil || doubts(r) != want {
			t.Errorf("%q: got %q, %v; want %q", text, doubts(r), err, want)
		}
	}
}

func TestChoicesPrevail(t *testing.T) {
	const text = "Ragazzi\nProva;Uno;Nord;0;1500\nProva;Due;Sud;1800;1600\nGruppo\n"
	r, err := Read([]byte(text), Choices{
		Columns: []Field{NameField, NameField, ClubField, RatingField, SecondRatingField}, Skip: []int{1}, Keep: []int{4},
	})
	if want := "Prova Uno/Nord/1500/ | Prova Due/Sud/1800/ | Gruppo//0/"; err != nil || summary(r.Rows()) != want {
		t.Errorf("got %q, %v; want %q", summary(r.Rows()), err, want)
	}
	r, err = Read([]byte("Prova Uno, Nord"), Choices{Columns: []Field{NameField, ClubField}})
	if want := "Prova Uno/Nord/0/"; err != nil || summary(r.Rows()) != want {
		t.Errorf("got %q, %v; want %q", summary(r.Rows()), err, want)
	}
	for _, bad := range []Choices{{Skip: []int{9}}, {Columns: []Field{"age"}}, {Columns: []Field{5: NameField}}} {
		_, err := Read([]byte(text), bad)
		if _, ok := errors.AsType[*ChoiceError](err); !ok {
			t.Errorf("%+v: error = %v", bad, err)
		}
	}
}

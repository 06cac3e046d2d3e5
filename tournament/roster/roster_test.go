package roster

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

func summary(rows []Row) string {
	var lines []string
	for _, row := range rows {
		line := fmt.Sprintf("%s/%s/%d/%s", row.Name, row.Club, row.Rating, row.Account)
		if row.Problem != "" {
			line = fmt.Sprintf("line %d: %s", row.Line, row.Problem)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, " | ")
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

const two = "Prova Niccolò/Circolo A/1850/ | Prova Due//0/"

var samples = []struct{ name, text, want string }{
	{"plain", "name,club,rating\nProva Niccolò,Circolo A,1850\nProva Due,,\n", two},
	{"Italian Excel", "\ufeffNOME;SOCIETÀ;Elo\r\nProva Niccolò;Circolo A;1.850\r\nProva Due;;-\r\n", two},
	{"Windows-1252", "Giocatore;Societ\xe0;Punteggio\rProva Niccol\xf2;Circolo A;1850,00\rProva Due;;NC", two},
	{"UTF-16", utf16("Player\tTeam\tRating\r\nProva Niccolò\tCircolo A\t1,850\r\nProva Due\t\t0\r\n"), two},
	{"title, blanks and totals", "Torneo di prova, 2030;;\n;;\n\nNome;Circolo;Elo\n\nProva Niccolò;Circolo A;1850\n;;\n" +
		"Nome;Circolo;Elo\nProva Due\nTotale: 2;;\n", two},
	{"title that is a heading", "Iscritti\nNome;Circolo;Elo\nProva Niccolò;Circolo A;1850\nProva Due\n", two},
	{"declared separator", "sep=|\nname|club|rating\nProva Niccolò|Circolo A|1850\nProva Due||\n", two},
	{"other columns and order", "N.,Rating (optional),E-mail,Club,Name\n1,1850,x,Circolo A,Prova Niccolò\n2,,y,,Prova Due", two},
	{"two name columns", "Cognome;Nome;Circolo;Elo\nProva;Niccolò;Circolo A;1850\nProva;Due;;", two},
	{"padding and guards", "name, club, rating\n Prova\u00a0 Niccolo\u0300 , \"Circolo A\", =\"1850\"\nProva Due,,", two},
	{"fenced, with an exponent", "```csv\nname,club,rating\nProva Niccolò,Circolo A,1.850E+03\nProva Due,,\n```", two},
	{"no header", "Prova Niccolò\tCircolo A\t1850\nProva Due\t\t\n", two},
	{"no header, numbered", "1.;Prova Niccolò;1850;Circolo A\n2.;Prova Due\n", two},
	{"no header, commas", "Prova Uno,1850\nProva Due", "Prova Uno//1850/ | Prova Due//0/"},
	{"names with commas", "Prova, Uno\nProva, Due", "Prova, Uno//0/ | Prova, Due//0/"},
	{"no header, name and club", "Prova Uno,Nord\nProva Due,Sud", "Prova Uno/Nord/0/ | Prova Due/Sud/0/"},
	{"no header, rating first", "1850;Prova Uno\n1700;Prova Due", "Prova Uno//1850/ | Prova Due//1700/"},
	{"numbered players", "Giocatore 1\nGiocatore 2", "Giocatore 1//0/ | Giocatore 2//0/"},
	{"lettered players", "Player A;Club A\nPlayer B;Club B", "Player A/Club A/0/ | Player B/Club B/0/"},
	{"a surname that means a sum", "Cognome;Nome\nSomma;Prova", "Somma Prova//0/"},
	{"section in two cells", "Nome;Circolo;Elo\nGirone B;Under 14\nProva Niccolò;Circolo A;1850\nProva Due", two},
	{"title of headings", "Circolo;Nord;Elo;medio\nNome;Circolo;Elo\nProva Niccolò;Circolo A;1850\nProva Due", two},
	{"another separator in a cell", "Prova Uno,A;B,1850\nProva Due,,", "Prova Uno/A;B/1850/ | Prova Due//0/"},
	{"commas beside a separator", "Prova, Uno;A\nProva, Due", "Prova, Uno/A/0/ | Prova, Due//0/"},
	{"pasted list", "1. Prova Uno\n2) Prova Due\n• Prova Tre", "Prova Uno//0/ | Prova Due//0/ | Prova Tre//0/"},
	{"athlete and ASD", "Atleta;A.S.D.;Elo FID\nProva Niccolò;Circolo A;1850\nProva Due", two},
	{"last name", "Last name,First name,Club name,Club code,Elo (FID)\nProva,Niccolò,Circolo A,7,1850\nProva,Due,,,", two},
	{"questions", "Informazioni cronologiche,Nome utente,Come ti chiami?,A quale circolo appartieni?,Qual è il tuo punteggio Elo?\n" +
		"1/2/2030,a@example.org,Prova Niccolò,Circolo A,1850\n2/2/2030,b@example.org,Prova Due,,", two},
	{"a form's own empty column", "ID;Nome;Nome e cognome dell'atleta;Nome del genitore;Società di appartenenza;Elo\n" +
		"1;;Prova Niccolò;X;Circolo A;1850\n2;;Prova Due;Y;;", two},
	{"national rating first", "Nome;Circolo;Elo nazionale;Elo FMJD\nProva Niccolò;Circolo A;1700;1850\nProva Due", two},
	{"sections and sums", "N.;Nome;Circolo;Elo\nCategoria A\n1;Prova Niccolò;Circolo A;1850\n;--- Ragazzi ---\n2;Prova Due\n" +
		";2 iscritti;;\n;Media Elo;;1850\nTOTALE;;1 circolo;", two},
	{"title and total, no header", "Torneo di prova\nProva Niccolò;Circolo A;1850\nProva Due;;\nTotale iscritti;2", two},
	{"title over names alone", "Elenco iscritti\nProva Uno\nProva Due\nTotale: 2", "Prova Uno//0/ | Prova Due//0/"},
	{"roles, no header", "Prova Uno;Atleta\nProva Due;Atleta", "Prova Uno/Atleta/0/ | Prova Due/Atleta/0/"},
	{"one headed column", "Nome\nProva, Uno\nProva, Due", "Prova, Uno//0/ | Prova, Due//0/"},
	{"accounts alone", "Username\n@test-one\ntest-two", "//0/test-one | //0/test-two"},
	{"namesakes", "name;club\nProva;A\nProva;B\nPROVA;a", "Prova/A/0/ | Prova/B/0/ | line 4: duplicate"},
	{"bad ratings", "name;elo\nA;forte\nB;10000\n\nC;-5\nD;1849.6", "line 2: bad_rating | line 3: bad_rating | line 5: bad_rating | D//1850/"},
	{"no name", "name;club\n;Circolo A", "line 2: no_name"},
	{"unquoted separator", "name,club\nProva, Uno,Circolo A", "line 2: extra_cells"},
	{"open quote", "name;club\n\"Prova Uno;A\nProva Due;B", "line 2: unclosed_quote"},
	{"long name", strings.Repeat("è", MaxText+1), "line 1: too_long"},
	{"control character", "Prova\x1bUno", "line 1: bad_characters"},
}

func TestParse(t *testing.T) {
	for _, sample := range samples {
		rows, err := Parse([]byte(sample.text))
		if got := summary(rows); err != nil || got != sample.want {
			t.Errorf("%s: got %q, %v; want %q", sample.name, got, err, sample.want)
		}
	}
}

func TestWholeFilesAreRefused(t *testing.T) {
	for text, want := range map[string]error{
		"":                               ErrEmpty,
		"name;club\n;\n":                 ErrEmpty,
		"PK\x03\x04":                     ErrNotText,
		"who;club;rating\nProva;A;1":     ErrNoNameField,
		strings.Repeat("x\n", MaxRows+1): ErrTooLarge,
	} {
		if _, err := Parse([]byte(text)); !errors.Is(err, want) {
			t.Errorf("%.30q: got %v, want %v", text, err, want)
		}
	}
}

// FuzzParse wants every row fit to store or to show, and tied to a real line.
func FuzzParse(f *testing.F) {
	for _, sample := range samples {
		f.Add([]byte(sample.text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		ofTeams, _ := Read(data, Choices{Teams: true})
		for _, row := range ofTeams.Rows() {
			if row.Problem == "" && row.Team == "" || strings.ContainsFunc(row.Team, isUnprintable) {
				t.Fatalf("bad team in %+v", row)
			}
		}
		rows, _ := Parse(data)
		last := 0
		for _, row := range rows {
			for _, text := range []string{row.Name, row.Club, row.Account, row.Text} {
				if utf8.RuneCountInString(text) > MaxText || strings.ContainsFunc(text, isUnprintable) {
					t.Fatalf("unfit text %q", text)
				}
			}
			if row.Line <= last || row.Rating < 0 || row.Rating > MaxRating || row.Problem == "" && row.Name+row.Account == "" {
				t.Fatalf("bad row %+v after line %d", row, last)
			}
			last = row.Line
		}
	})
}

func ExampleParse() {
	rows, _ := Parse([]byte("Cognome;Nome;Elo\nProva;Uno;1.850\nProva;Due;forte\n"))
	for _, row := range rows {
		fmt.Printf("%d %q %d %q\n", row.Line, row.Name, row.Rating, row.Problem)
	}
	// Output:
	// 2 "Prova Uno" 1850 ""
	// 3 "Prova Due" 0 "bad_rating"
}

package roster

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// lineUps writes each team with its players in order, a star on the captain, or else the first problem.
func lineUps(t *testing.T, text string, choices Choices) string {
	t.Helper()
	choices.Teams = true
	read, err := ReadEntrants([]byte(text), choices, func(row Row) Problem { return row.Problem })
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	rows, players := read.Rows(), map[string][]string{}
	slices.SortStableFunc(rows, func(a, b Row) int { return a.Compare(b.Membership) })
	for _, row := range rows {
		if row.Problem != "" {
			return fmt.Sprint(row.Problem, " ", row.Line, " ", row.Text)
		}
		if row.Captain {
			row.Name += "*"
		}
		players[row.Team] = append(players[row.Team], row.Name)
	}
	return fmt.Sprint(players)
}

func TestTeamsAsClubsSaveThem(t *testing.T) {
	const plain, led = "map[Nord:[Uno Due] Sud:[Tre Sei]]", "map[Nord:[Uno Due*] Sud:[Tre Sei]]"
	for text, want := range map[string]string{
		"Squadra;Nome\nNord;Uno\nNord;Due\nSud;Tre\nSud;Sei":                                      plain,
		"Player,Club,TEAM NAME\nUno,A,Nord\nTre,B,Sud\nDue,A,NORD \nSei,B,sud":                    plain,
		"Nome squadra;Giocatore\nNord;Uno\n;Due\n\nSud;Tre\n;Sei\nTotale;4":                       plain,
		"squadra;nome\nNord;Uno\nidem;Due\nSud;Tre\n”;Sei":                                        plain,
		"Serie A\nSquadra;Nome\nNord;\n;Uno\nRiserve;\n;Due\nSud;\n;Tre\n;Sei":                    plain,
		"Squadra: Nord\nNome;Elo\nUno;1800\nDue;1700\nSquadra: Sud\nNome;Elo\nTre;1600\nSei;1500": plain,
		"Squadra;Nome\nNord;Uno\nＮｏｒｄ;Due\nSud;Tre\nSud;Sei":                                      plain,
		"Team: Nord\nUno\nDue\nTeam: Sud\nTre\nSei":                                               plain,
		"Scuola;Nome\nNord;Uno\nNord;Due\nSud;Tre\nSud;Sei":                                       plain,
		"Nord;Uno\nNord;Due\nSud;Tre\nSud;Sei":                                                    plain,
		"Uno;Nord;pagato\nDue;Nord;pagato\nTre;Sud;pagato\nSei;Sud;no":                            plain,
		"Coppa del Lago 2030\nUno;Nord\nDue;Nord\nTre;Sud\nSei;Sud":                               plain,
		"Coppa del Lago;\nComo, 3 marzo;\n\nNord;Uno\nNord;Due\nSud;Tre\nSud;Sei":                 plain,
		"Coppa del Lago\nTeam: Nord\nUno\nDue\nTeam: Sud\nTre\nSei":                               plain,
		"Uno;Nord\nDue;\nTre;Sud\nSei;":                                                           plain,
		"Squadra;Damiera;Nome\nNord;2ª;Due\nNord;1ª;Uno\nSud;Ris.;Sei\nSud;4,00;Tre":              plain,
		"Squadra;Ordine;Nome\nNord;2E+00;Due\nNord;1;Uno\nSud;n.d.;Sei\nSud;1;Tre":                plain,
		"Pos.;Team;Board no.;Name\n1;Nord;II;Due\n2;Nord;I;Uno\n3;Sud;R2;Sei\n4;Sud;R1;Tre":       plain,
		"Squadra;Nome;CAP\nNord;Uno;00100\nNord;Due;00100\nSud;Sei (ris.);20100\nSud;Tre;20100":   plain,
		"Squadra;Nome;Capitano\nNord;Uno;Altro Nome\n;Due\nSud;Tre\n;Sei":                         plain,
		"Squadra;Nome;Capitano\nNord;Uno;no\nNord;Due;Sì\nSud;Tre;\nSud;Sei;-":                    led,
		"Squadra;Nome;Ruolo\nNord;Uno;titolare\nNord;Due;Capitano\nSud;Sei;riserva\nSud;Tre;":     led,
		"Team;Captain;Name\nNord;due;Uno\n;;Due\nSud;;Tre\n;;Sei":                                 led,
		"Squadra;Nome\nNord;Uno\nNord;Due (cap.)\nSud;Tre\nSud;Sei":                               led,
		"Squadra;Cognome;Nome\nNord;Prova (C);Uno":                                                "map[Nord:[Prova Uno*]]",

		"Uno\nDue":           "no_team 1 Uno",
		"Nome;Elo\nUno;1800": "no_team 2 Uno",
		"Squadra;Nome\nNord;Uno\nNord;Due\n;Tre\nSud;Sei":      "no_team 4 Tre",
		"Squadra;Ordine;Nome\nNord;1;Uno\nNord;1°;Due":         "duplicate_board 3 Nord",
		"Squadra;Ordine;Nome\nNord;1-2;Uno":                    "bad_board 2 1-2",
		"Squadra;Nome;Cap.\nNord;Uno;x\nNord;Due (C);":         "two_captains 3 Nord",
		"Squadra;Nome\nNord;Uno\nNord;Due\nSud;Uno\nSud;Altro": "duplicate 4 Uno",
	} {
		if got := lineUps(t, text, Choices{}); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestASkippedLineStillNamesItsTeam(t *testing.T) {
	choices := Choices{Columns: []Field{TeamField, NameField}, Skip: []int{4}}
	if got := lineUps(t, "Squadra;Nome\nNord;Uno\n;Due\nSud;Tre\n;Sei", choices); got != "map[Nord:[Uno Due] Sud:[Sei]]" {
		t.Errorf("got %s", got)
	}
}

func TestTeamsSideBySideAreRefused(t *testing.T) {
	for _, header := range []string{"Squadra;Giocatore 1;Giocatore 2", "Team;Board 1;Board 2", "Circolo;1ª damiera;2ª damiera"} {
		if _, err := Read([]byte(header+"\nNord;Uno;Due"), Choices{Teams: true}); !errors.Is(err, ErrTeamsAcross) {
			t.Errorf("%s: got %v", header, err)
		}
	}
}

func TestWithoutTeamsATeamIsAClub(t *testing.T) {
	text := []byte("Squadra;Nome\nNord;Uno (C)\n;Due")
	if rows, err := Parse(text); err != nil || summary(rows) != "Uno (C)/Nord/0/ | Due//0/" {
		t.Errorf("got %q, %v", summary(rows), err)
	}
	if _, err := Read(text, Choices{Columns: []Field{TeamField, NameField}}); err == nil || !strings.Contains(err.Error(), "team") {
		t.Errorf("got %v", err)
	}
}

func TestATypedLineLosesItsMarks(t *testing.T) {
	for line, want := range map[string]bool{
		"Prova Uno\r\n": false, " 1.Prova  Uno": false, "12\tProva\tUno": false, "- Prova Uno (ris.)": false, "2) Prova Uno (C)": true,
	} {
		if name, captain := TypedPlayer(line); name != "Prova Uno" || captain != want {
			t.Errorf("%q: got %q, %t", line, name, captain)
		}
	}
}

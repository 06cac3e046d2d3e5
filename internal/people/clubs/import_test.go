package clubs_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

const firstList = `Cognome;Nome;N. tessera;Cat.;Data di nascita;Elo
Prova;Uno;00101;A;01/02/1960;1800
Prova;Niccolò;;B;1970;
Doppio;Test;103;;1950;
Doppio;Test;104;;1980;
=Prova;Formula;;;;
`

func (c club) wantPreview(path, file, want string) {
	c.t.Helper()
	var got []string
	for _, row := range apptest.As[lists.RosterPreview](c.officer.Post(path+"/roster/preview", file).OK()).Rows {
		parts := []string{row.Problem, string(row.Effect), row.MatchedBy}
		if row.Namesake && row.Problem == "" {
			parts = append(parts, "namesake")
		}
		for _, change := range row.Changes {
			parts = append(parts, fmt.Sprintf("%s:%s>%s", change.Field, change.From, change.To))
		}
		got = append(got, strings.Join(strings.Fields(strings.Join(parts, " ")), " "))
	}
	if strings.Join(got, " | ") != want {
		c.t.Errorf("%q:\n got %s\nwant %s", file, strings.Join(got, " | "), want)
	}
}

func TestImportingAgainUpdates(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		c.officer.Post(c.path+"/roster", firstList).OK()
		before := c.members(c.officer, "")
		const header = "Name,Card,Category,Year of birth\n"
		for rows, want := range map[string]string{
			"Prova Primo,101,C,":                     "updated card name:Prova Uno>Prova Primo category:A>C",
			"NICCOLO PROVA,102,,":                    "updated name card:>102",
			"Prova Niccolò,,,1999":                   "added namesake",
			"Doppio Test,,,":                         "ambiguous_name",
			"Doppio Test,,,1980":                     "unchanged name",
			"Doppio Test,,,\nDoppio Test,104":        "unchanged name | unchanged card",
			"Altro Nome,101,,":                       "card_of_another",
			"Prova Niccolò,7\nProva Niccolò,8":       "ambiguous_name | ambiguous_name",
			"Prova Futuro,,,2099":                    "bad_birth_year",
			"Prova Lungo," + strings.Repeat("9", 31): "long_card",
		} {
			c.wantPreview(c.path, header+rows, want)
		}
		c.wantPreview(c.path, "Name,Account\nTest Real,officer\nTest Unasked,outsider", "own_record account | not_a_member")
		refusal := c.officer.Post(c.path+"/roster", header+"Prova Uno,101,C\nProva Nuovo\nProva Male,,,85").Refused(422, "bad_roster_row")
		if refusal.Int("line") != 4 || !reflect.DeepEqual(c.members(c.officer, ""), before) {
			t.Errorf("a preview or a refused list changed the club, or the wrong line is named: %s", refusal.Body)
		}

		c.officer.Do("DELETE", c.path+"/members/"+c.members(c.officer, "?q=103")[0].Player, nil).Want(204)
		c.officer.Post(c.path+"/roster", header+"Prova Uno,101,C\nProva Nuovo\nDoppio Test,103").OK()
		c.wantNames(c.officer, "?role=member", "=Prova Formula", "Doppio Test", "Doppio Test", "Prova Niccolò", "Prova Nuovo", "Prova Uno")
		c.wantNames(c.officer, "?others=true")
		got := c.members(c.officer, "?q=101")[0].Details
		if got.Category != "C" || got.Card != "00101" || got.BirthYear != 1960 || got.Rating != 1800 || got.Club != "Test club" {
			t.Errorf("the updated member is %+v", got)
		}
	})
}

func TestWhatIsExportedIsReadBack(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		c.officer.Post(c.path+"/roster", firstList).OK()
		for _, name := range []string{"Test Twin", "Test Twin", `Test; "Quoted", One`} {
			c.add(JSON{"name": name})
		}
		for _, lang := range []string{"it", "en"} {
			file := string(c.officer.Get(c.path + "/members.csv?lang=" + lang).OK().Body)
			if !strings.Contains(file, "'=Prova") {
				t.Errorf("a formula is unguarded in %s", file)
			}
			for _, row := range apptest.As[lists.RosterPreview](c.officer.Post(c.path+"/roster/preview", file).OK()).Rows {
				if row.Effect != lists.Unchanged {
					t.Errorf("%s: %+v", lang, row)
				}
			}
		}
	})
}

func TestAClubHasALargestSize(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	officer := site.Register("officer")
	id, _ := officer.NewClub("Test club")
	refusal := officer.Post("/clubs/"+id+"/roster", manyMembers(0, clubs.MaxMembers)).Refused(422, "bad_roster_row")
	if refusal.String("problem") != "club_full" || refusal.Int("line") != clubs.MaxMembers+1 {
		t.Errorf("%s", refusal.Body)
	}
}

func TestAnEventsRosterEntersKnownPeople(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		c.officer.Post(c.path+"/roster", firstList).OK()
		const roster = "Nome;Tessera;Categoria;Anno di nascita\nUno Prova;101;Z;\nNiccolò Prova;102;;\nDoppio Test;;;\nProva Ospite;900;;1990"
		event := c.event(JSON{"club_id": c.id})
		c.wantPreview(event, roster, "card | name | namesake | ")
		c.officer.Post(event+"/roster", roster).OK()
		first, second := c.members(c.officer, "?q=101")[0], c.members(c.officer, "?q=niccolo")[0]
		entries := c.officer.Get(event + "/entries").OK()
		if entries.String("items.0.player") != first.Player || entries.String("items.0.category") != "Z" ||
			entries.Int("items.0.rating") != 1800 || entries.String("items.1.player") != second.Player || second.Details.Card != "102" {
			t.Errorf("entries %s; the second member is %+v", entries.Body, second.Details)
		}
		c.wantPreview(event, "Nome;Tessera\nProva Ospite;900", "entered_already card")
		c.wantPreview(c.event(JSON{}), "Nome;Tessera\nProva Ospite;900", "card")

		c.officer = c.outsider
		c.wantPreview(c.event(JSON{}), roster, " |  |  | ")
	})
}

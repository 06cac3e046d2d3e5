package events_test

import (
	"encoding/csv"
	"net/http"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/tournament/roster"
)

var inARoom = JSON{"format": "single_elimination", "over_the_board": true}

func TestOverTheBoardFromRosterToPodium(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := newCup(site, inARoom, 0)
		c.player(1)
		// Windows-1252, as Excel saves it in Italy.
		good := "Iscritti di prova;;;\r\n\r\nNOME;Societ\xe0;Elo;Account\r\nProva Zeta;;;\r\nProva Niccol\xf2;Circolo A;1.850;\r\n" +
			"Prova Alfa;;;\r\n;;1700;TEST-1\r\n"
		bad := good + "Prova Beta;;forte;\r\nProva Gamma;;;nobody\r\n"
		preview := c.Desk("/roster/preview", bad).OK()
		apptest.Expect(t, "problems", preview.Int("problems"), 2)
		apptest.Expect(t, "the last", preview.String("rows.5.problem"), "unknown_account")
		apptest.Expect(t, "line at fault", c.Desk("/roster", bad).Refused(http.StatusUnprocessableEntity, "bad_roster_row").Int("line"), 8)
		apptest.Expect(t, "entries after a refusal", c.entries(), "")

		c.Desk("/roster", good).OK()
		apptest.Expect(t, "a second import", c.Desk("/roster", good).String("problem"), "entered_already")
		c.Desk("/start", nil).OK()
		apptest.Expect(t, "seeds", c.entries(), "Prova Niccolò:playing 1:playing Prova Alfa:playing Prova Zeta:playing")

		for active := c.matches("active"); len(active) > 0; active = c.matches("active") {
			apptest.Expect(t, "rated", active[0].Rules.Rated, false)
			c.Desk("/matches/"+active[0].ID+"/result", JSON{"first_games": 1, "drawn_games": 2}).OK()
		}
		apptest.Expect(t, "champion", c.Read("").String("podium.0.participant.name"), "Prova Niccolò")
		apptest.Expect(t, "on the podium", c.Read("").Len("podium"), 4)

		sheets := "/matches/" + c.matches("finished")[0].ID + "/score-sheets"
		refusal := c.Desk(sheets, JSON{"outcome": "draw", "moves": "1. 22-18 10-14 2. 18-15"}).Refused(http.StatusUnprocessableEntity, "illegal_move")
		apptest.Expect(t, "ply at fault", refusal.Int("ply"), 3)
		game := c.Desk(sheets, JSON{"outcome": "first", "moves": "1. 22 – 18 11-15!? {book}\n2.21-17 2-0"}).Want(http.StatusCreated)
		apptest.Expect(t, "moves stored", game.Len("moves"), 3)
	})
}

func TestLatecomerInARoomDisturbsNoBoardIfPossible(t *testing.T) {
	c := startCup(apptest.New(t), inARoom, 5)
	c.Desk("/entrants", JSON{"username": c.player(6).Username}).Want(http.StatusCreated)
	apptest.Expect(t, "active", c.boards("active"), "4-5 2-3 1-6")
	c.Desk("/entrants", JSON{"username": c.player(7).Username}).Want(http.StatusCreated)
	apptest.Expect(t, "active", c.boards("active"), "4-5 1-6 3-7")
}

func TestFilesThatAreNoRoster(t *testing.T) {
	c := newCup(apptest.New(t), JSON{"format": "round_robin", "over_the_board": true, "max_entrants": 2}, 0)
	c.Desk("/roster", "PK\x03\x04sheet").Refused(http.StatusUnprocessableEntity, "roster_not_text")
	c.Desk("/roster", "\n\n").Refused(http.StatusUnprocessableEntity, "roster_empty")
	c.Desk("/roster", strings.Repeat("x", roster.MaxBytes+1)).Want(http.StatusRequestEntityTooLarge)
	apptest.Expect(t, "one too many", c.Desk("/roster", "Test A\nTest B\nTest C").String("problem"), "no_place")
	c.player(1).Post(c.Path+"/roster/preview", "Test A").Refused(http.StatusForbidden, "not_organiser")
}

func TestExportsKeepTypedTextAsText(t *testing.T) {
	const formula, club = `=HYPERLINK("x")`, "Club;@SUM(1),-2"
	name := "Test, with; marks\\ and " + strings.Repeat("è", 60)
	c := newCup(apptest.New(t), JSON{
		"name": name, "description": "One\nEND:VEVENT", "format": "round_robin", "over_the_board": true,
		"points": JSON{"win": 1, "draw": 0.5, "loss": 0},
	}, 0)
	c.Desk("/entrants", JSON{"name": formula, "club": club, "rating": 1500}).Want(http.StatusCreated)
	c.Desk("/entrants", JSON{"name": "Test guest"}).Want(http.StatusCreated)
	c.Desk("/start", nil).OK()
	c.Desk("/matches/"+c.matches("active")[0].ID+"/result", JSON{"outcome": "draw"}).OK()

	for _, file := range []string{"/standings.csv?lang=en", "/standings.csv?lang=it", "/pairings.csv?lang=en", "/pairings.csv?lang=it"} {
		for _, separator := range ",;" {
			reader := csv.NewReader(strings.NewReader(string(c.Read(file).Body)))
			reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = separator, true, -1
			rows, err := reader.ReadAll()
			if err != nil || len(rows) < 2 {
				t.Fatalf("%s: %d rows, %v", file, len(rows), err)
			}
			for _, row := range rows {
				for _, cell := range row {
					if strings.IndexAny(cell, "=+-@") == 0 {
						t.Errorf("%s split at %q: the cell %q would run", file, separator, cell)
					}
				}
			}
		}
	}
	italian := c.Read("/standings.csv?lang=it").Body
	rows, err := roster.Parse(italian)
	if err != nil || rows[0].Name != formula && rows[1].Name != formula || !strings.Contains(string(italian), ";0,5;") {
		t.Fatalf("standings read back as %+v, %v from %s", rows, err, italian)
	}

	calendar := string(c.Read("/calendar.ics").Body)
	for line := range strings.SplitSeq(calendar, "\r\n") {
		if len(line) > 75 || !utf8.ValidString(line) {
			t.Errorf("badly folded line %q", line)
		}
	}
	unfolded := strings.ReplaceAll(calendar, "\r\n ", "")
	apptest.Expect(t, "events", strings.Count(unfolded, "\nEND:VEVENT"), 1)
	apptest.Expect(t, "escaped name", strings.Contains(unfolded, `SUMMARY:Test\, with\; marks\\ and èè`), true)

	export := apptest.As[struct{ Pairings []events.Pairing }](c.Read("/export.json"))
	apptest.Expect(t, "exported result", string(export.Pairings[0].Outcome), "draw")
}

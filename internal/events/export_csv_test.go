package events_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestCSVTellsByesAndForfeitsFromWins(t *testing.T) {
	c := newCup(apptest.New(t), JSON{
		"format": "swiss", "rounds": 2, "over_the_board": true, "manual_rounds": true, "tie_breaks": []string{"wins"},
		"swiss": JSON{"top_seed_moves": "first"},
	}, 0)
	c.Desk("/roster", "Name,Rating\nA,1600\nB,1500\nC,1400\nD,1300\nE,1200\nF,1100").OK()
	c.Organiser.Do(http.MethodPut, c.Path+"/entries/"+c.Read("/entries").String("items.5.player")+"/byes", JSON{"rounds": []int{1}}).OK()
	c.Desk("/start", nil).OK()
	if c.Read("").Value("attention") == "release" {
		c.Desk("/release", nil).OK()
	}
	boards := apptest.As[events.Round](c.Read("/rounds/rounds/1")).Pairings
	c.Desk("/matches/"+boards[0].MatchID+"/result", JSON{"outcome": "first"}).OK()
	c.Desk("/matches/"+boards[1].MatchID+"/result", JSON{"outcome": "second", "forfeit": true}).OK()

	pairings := string(c.Read("/pairings.csv?lang=en").Body)
	for i, format := range []string{
		"A,C,1,0,0,first wins,%s,2,0\r", "D,B,0,0,0,second wins by forfeit,%s,0,2\r", "E,,0,0,0,bye,%s,2,\r", "F,,0,0,0,requested bye,%s,1,\r",
	} {
		if want := fmt.Sprintf(format, boards[i].MatchID); !strings.Contains(pairings, want) {
			t.Errorf("no %q in\n%s", want, pairings)
		}
	}
	standings := string(c.Read("/standings.csv?lang=en").Body)
	for _, want := range []string{
		"Won,Drawn,Lost,Wins,Byes,Matches won by forfeit,Matches lost by forfeit,Games won,Games drawn,Games lost\r",
		"A,,,1600,,playing,2,1,0,0,1,0,0,0,1,0,0\r", "B,,,1500,,playing,2,1,0,0,1,0,1,0,0,0,0\r",
		"D,,,1300,,playing,0,0,0,1,0,0,0,1,0,0,0\r", "E,,,1200,,playing,2,0,0,0,1,1,0,0,0,0,0\r",
	} {
		if !strings.Contains(standings, want) {
			t.Errorf("no %q in\n%s", want, standings)
		}
	}
}

// awkwardText is made of what spreadsheets, or the reader of rosters, could take for something else.
func awkwardText(random *rand.Rand) string {
	pieces := []string{
		"=", "+", "-", "@", "＝", "'", `"`, `="`, ",", ";", "|", " ", "#", "# ", "```", "sep=", "\\", "1850", "è", "Totale", "Nome", "Circolo", "iscritti",
	}
	var text strings.Builder
	for range 1 + random.IntN(5) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

func TestExportedStandingsReadBackAsARoster(t *testing.T) {
	c := newCup(apptest.New(t), JSON{"format": "swiss", "rounds": 3, "over_the_board": true}, 0)
	empty := c.Path
	for seed, format := range []string{"swiss", "round_robin", "single_elimination", "double_elimination", "groups_knockout"} {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		plan := JSON{"name": "Test export", "format": format, "over_the_board": true}
		if format == "swiss" {
			plan["rounds"] = 3
		}
		c.Path = "/tournaments/" + c.Organiser.Post("/tournaments", plan).Want(http.StatusCreated).String("id")
		account := c.player(seed + 1).Username
		c.Desk("/entrants", JSON{"username": account, "rating": 1500}).Want(http.StatusCreated)
		want := []string{fmt.Sprintf("%q %q %d %q", account, "", 1500, account)}
		for named := map[string]bool{"": true}; len(want) < 24; {
			name, club, rating := awkwardText(random), awkwardText(random), random.IntN(2)*random.IntN(3000)
			if !named[name] {
				named[name] = true
				c.Desk("/entrants", JSON{"name": name, "club": club, "rating": rating}).Want(http.StatusCreated)
				want = append(want, fmt.Sprintf("%q %q %d %q", name, club, rating, ""))
			}
		}
		c.Desk("/start", nil).OK()
		for _, lang := range []string{"en", "it"} {
			file := string(c.Read("/standings.csv?lang=" + lang).Body)
			rows := apptest.As[lists.RosterPreview](c.Organiser.Post(empty+"/roster/preview", file).OK()).Rows
			apptest.Expect(t, "rows", len(rows), len(want))
			for _, row := range rows {
				if got := fmt.Sprintf("%q %q %d %q", row.Name, row.Club, row.Rating, row.Account); row.Problem != "" || !slices.Contains(want, got) {
					t.Fatalf("%s: line %d reads as %s %s in\n%s", format, row.Line, got, row.Problem, file)
				}
			}
		}
	}
}

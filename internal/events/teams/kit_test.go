package teams_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

type JSON = apptest.JSON

// cup is a team event driven through the API. Its teams are "A", "B", … in order of
// seed, and the players of "A" are "A1", "A2", … or, online, the accounts "test-A1", ….
type cup struct {
	apptest.Cup
	online   bool
	accounts apptest.Players
	// handles are those of the teams and the players, by those names.
	handles map[string]string
}

// newCup creates a round robin on two boards in a room, unless the plan says otherwise.
func newCup(site *apptest.Site, plan JSON, teams, players int) *cup {
	site.T.Helper()
	c := &cup{Cup: apptest.Cup{Site: site, Organiser: site.Register("test-organiser")}, accounts: apptest.Players{}}
	return c.another(plan, teams, players)
}

// another creates an event with the same organiser and accounts.
func (c cup) another(plan JSON, teams, players int) *cup {
	c.T.Helper()
	c.Cup = c.Organiser.NewCup(JSON{"format": "round_robin", "boards": 2, "over_the_board": true}, plan)
	c.Reader, c.online, c.handles = c.Organiser, plan["over_the_board"] == false, map[string]string{}
	for i := range teams {
		c.addTeam(string(rune('A'+i)), players).Want(http.StatusCreated)
	}
	return &c
}

func (c *cup) start() *cup {
	c.T.Helper()
	c.Desk("/start", nil).OK()
	return c
}

func (c *cup) account(name string) *apptest.Client {
	if c.accounts[name] == nil {
		c.accounts[name] = c.Register("test-" + name)
	}
	return c.accounts[name]
}

// addTeam enters one whose first player is its captain.
func (c *cup) addTeam(name string, size int) *apptest.Response {
	c.T.Helper()
	players := make([]JSON, size)
	for i := range players {
		players[i] = JSON{"name": fmt.Sprint(name, i+1), "rating": 2000 - int(name[0])}
		if c.online {
			players[i]["username"], players[i]["name"] = c.account(fmt.Sprint(name, i+1)).Username, ""
		}
	}
	added := c.Desk("/teams", JSON{"name": name, "players": players, "captain_number": 1})
	c.handles[name] = added.String("player")
	for i := range size {
		c.handles[fmt.Sprint(name, i+1)] = added.String(fmt.Sprint("players.", i, ".player"))
	}
	return added
}

// named returns the handles of "A1 - A3", in which a dash is an empty board.
func (c *cup) named(names string) (handles []string) {
	handles = []string{}
	for name := range strings.FieldsSeq(names) {
		handles = append(handles, c.handles[name])
	}
	return handles
}

func (c *cup) lineUp(as *apptest.Client, team string, round int, names string) *apptest.Response {
	c.T.Helper()
	return as.Do(http.MethodPut, fmt.Sprint(c.Path, "/teams/", c.handles[team], "/line-ups/", round), JSON{"players": c.named(names)})
}

// meeting returns the latest encounter of two teams, such as "AB".
func (c *cup) meeting(teams string) events.TeamEncounter {
	c.T.Helper()
	for _, e := range slices.Backward(apptest.List[events.TeamEncounter](c.Cup, "/encounters")) {
		if slices.Contains(e.Teams, c.handles[teams[:1]]) && slices.Contains(e.Teams, c.handles[teams[1:]]) {
			return e
		}
	}
	c.T.Fatalf("%s are not paired", teams)
	return events.TeamEncounter{}
}

// result gives a board of an encounter to a team, or draws it for "=".
func (c *cup) result(e events.TeamEncounter, board int, winner string, more ...JSON) *apptest.Response {
	c.T.Helper()
	p, body := e.Boards[board-1].Pairing, JSON{"outcome": "draw"}
	if at := slices.Index([]string{p.Teams[0].Name, p.Teams[1].Name}, winner); at >= 0 {
		body["outcome"] = []string{"first", "second"}[at]
	}
	for _, fields := range more {
		maps.Copy(body, fields)
	}
	return c.Desk("/matches/"+p.MatchID+"/result", body)
}

// play gives the boards of an encounter the results "A=B".
func (c *cup) play(teams, winners string) {
	c.T.Helper()
	e := c.meeting(teams)
	for i, winner := range winners {
		c.result(e, i+1, string(winner)).OK()
	}
}

// seats writes the boards of an encounter as "A1-B1 B2-A2", with the first player first.
func (c *cup) seats(teams string) string {
	c.T.Helper()
	var texts []string
	for _, board := range c.meeting(teams).Boards {
		texts = append(texts, board.Pairing.First.Name+"-"+board.Pairing.Second.Name)
	}
	return apptest.Short(strings.Join(texts, " "))
}

func newSite(t *testing.T) *apptest.Site {
	t.Parallel()
	return apptest.New(t, apptest.FakeTime, apptest.CallsLoopback)
}

// says ends the test unless a refusal's message has some words.
func says(t testing.TB, refusal *apptest.Response, words string) {
	t.Helper()
	if detail := apptest.Short(refusal.String("detail")); !strings.Contains(detail, words) {
		t.Fatalf("%q does not say %q", detail, words)
	}
}

func (c *cup) entrant(name, act string) *apptest.Response {
	c.T.Helper()
	return c.Desk("/entries/"+c.handles[name]+"/"+act, JSON{})
}

// resign gives up the game in play on a board of an encounter, for one of its players.
func (c *cup) resign(teams string, board int, loser string) {
	c.T.Helper()
	c.account(loser).Post("/games/"+*c.Match(c.meeting(teams).Matches[board-1]).CurrentGame+"/resign", nil).OK()
	c.Settle()
}

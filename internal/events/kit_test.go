package events_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

type JSON = apptest.JSON

// cup is a tournament driven through the API. Its players are named by their
// order of entry, which among newcomers is also their seed: "test-1", "test-2", ...
type cup struct {
	apptest.Cup
	players apptest.Players
}

func handle(number int) string { return fmt.Sprint("test-", number) }

// newCup creates a tournament and enters so many players.
func newCup(site *apptest.Site, plan JSON, field int) *cup {
	site.T.Helper()
	c := &cup{Cup: apptest.Cup{Site: site, Organiser: site.Register("test-organiser")}, players: apptest.Players{}}
	return c.another(plan, field)
}

// another creates a tournament with the same people.
func (c cup) another(plan JSON, field int) *cup {
	c.T.Helper()
	c.Cup = c.Organiser.NewCup(plan)
	for number := 1; number <= field; number++ {
		c.enter(number).Want(http.StatusCreated)
	}
	return &c
}

func startCup(site *apptest.Site, plan JSON, field int) *cup {
	site.T.Helper()
	c := newCup(site, plan, field)
	c.Desk("/start", nil).OK()
	return c
}

func (c *cup) player(number int) *apptest.Client {
	if c.players[handle(number)] == nil {
		c.players[handle(number)] = c.Register(handle(number))
	}
	return c.players[handle(number)]
}

func (c *cup) enter(number int) *apptest.Response {
	return c.player(number).Post(c.Path+"/entries", nil)
}

func (c *cup) matches(status string) []events.PlacedMatch {
	c.T.Helper()
	return apptest.List[events.PlacedMatch](c.Cup, "/matches?limit=200&status="+status)
}

// boards writes the matches of a status as "1-8 4-5".
func (c *cup) boards(status string) string {
	c.T.Helper()
	var texts []string
	for _, m := range c.matches(status) {
		texts = append(texts, strings.Join(m.Players, "-"))
	}
	return apptest.Short(strings.Join(texts, " "))
}

// meeting returns the latest match of two players that counts.
func (c *cup) meeting(a, b int) events.PlacedMatch {
	c.T.Helper()
	for _, m := range slices.Backward(apptest.List[events.PlacedMatch](c.Cup, "/matches?player="+handle(a))) {
		if slices.Contains(m.Players, handle(b)) {
			return m
		}
	}
	c.T.Fatalf("%d and %d are not paired; active: %s", a, b, c.boards("active"))
	return events.PlacedMatch{}
}

// beat has the loser resign the game in play.
func (c *cup) beat(winner, loser int) {
	c.T.Helper()
	c.player(loser).Post("/games/"+*c.meeting(winner, loser).CurrentGame+"/resign", nil).OK()
	c.Settle()
}

func (c *cup) onBoard(a, b int, act string, body any) *apptest.Response {
	c.T.Helper()
	return c.Desk("/matches/"+c.meeting(a, b).ID+"/"+act, body)
}

// acts writes the log from its start.
func (c *cup) acts() string {
	c.T.Helper()
	var acts []string
	for _, line := range slices.Backward(apptest.List[events.LogEntry](c.Cup, "/log")) {
		acts = append(acts, line.Act)
	}
	return strings.Join(acts, " ")
}

// notices writes the codes of a player's notices, oldest first.
func (c *cup) notices(client *apptest.Client) string {
	c.T.Helper()
	notices, err := c.DB.Read(c.T.Context()).Notices(client.ID, 100)
	if err != nil {
		c.T.Fatal(err)
	}
	var codes []string
	for _, notice := range slices.Backward(notices) {
		codes = append(codes, notice.Code)
	}
	return strings.Join(codes, " ")
}

var (
	knockout   = JSON{"format": "single_elimination"}
	roundRobin = JSON{"format": "round_robin"}
)

package events_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

type JSON = apptest.JSON

// cup is a tournament driven through the API. Its players are named by their
// order of entry, which among newcomers is also their seed: "test-1", "test-2", ...
type cup struct {
	*apptest.Site
	id, path  string
	organiser *apptest.Client
	players   apptest.Players
}

func handle(number int) string { return fmt.Sprint("test-", number) }

// newCup creates a tournament and enters so many players.
func newCup(site *apptest.Site, plan JSON, field int) *cup {
	site.T.Helper()
	c := &cup{Site: site, organiser: site.Register("test-organiser"), players: apptest.Players{}}
	return c.another(plan, field)
}

// another creates a tournament with the same people.
func (c cup) another(plan JSON, field int) *cup {
	c.T.Helper()
	body := JSON{"name": "Test cup"}
	maps.Copy(body, plan)
	c.id = c.organiser.Post("/tournaments", body).Want(http.StatusCreated).String("id")
	c.path = "/tournaments/" + c.id
	for number := 1; number <= field; number++ {
		c.enter(number).Want(http.StatusCreated)
	}
	return &c
}

func startCup(site *apptest.Site, plan JSON, field int) *cup {
	site.T.Helper()
	c := newCup(site, plan, field)
	c.desk("/start", nil).OK()
	return c
}

func (c *cup) player(number int) *apptest.Client {
	if c.players[handle(number)] == nil {
		c.players[handle(number)] = c.Register(handle(number))
	}
	return c.players[handle(number)]
}

func (c *cup) enter(number int) *apptest.Response {
	return c.player(number).Post(c.path+"/entries", nil)
}

func (c *cup) desk(path string, body any) *apptest.Response {
	c.T.Helper()
	return c.organiser.Post(c.path+path, body)
}

func (c *cup) get(path string) *apptest.Response {
	c.T.Helper()
	return c.Stranger().Get(c.path + path).OK()
}

func (c *cup) status() string { return c.get("").String("status") }

// list follows the cursors of a list to its end.
func list[T any](c *cup, path string) []T {
	c.T.Helper()
	if !strings.Contains(path, "?") {
		path += "?limit=200"
	}
	page := apptest.As[paging.List[T]](c.get(path))
	items := page.Items
	for page.Next != nil {
		page = apptest.As[paging.List[T]](c.get(path + "&cursor=" + *page.Next))
		items = append(items, page.Items...)
	}
	return items
}

func (c *cup) matches(status string) []events.PlacedMatch {
	c.T.Helper()
	return list[events.PlacedMatch](c, "/matches?limit=200&status="+status)
}

func short(text string) string { return strings.ReplaceAll(text, "test-", "") }

// boards writes the matches of a status as "1-8 4-5".
func (c *cup) boards(status string) string {
	c.T.Helper()
	var texts []string
	for _, m := range c.matches(status) {
		texts = append(texts, strings.Join(m.Players, "-"))
	}
	return short(strings.Join(texts, " "))
}

// table writes the standings as "rank:player=points".
func (c *cup) table() string {
	c.T.Helper()
	var texts []string
	for _, row := range list[events.Standing](c, "/standings") {
		texts = append(texts, fmt.Sprintf("%d:%s=%v", row.Rank, row.Participant.Name, row.Points))
	}
	return short(strings.Join(texts, " "))
}

// meeting returns the latest match of two players that counts.
func (c *cup) meeting(a, b int) events.PlacedMatch {
	c.T.Helper()
	for _, m := range slices.Backward(list[events.PlacedMatch](c, "/matches?player="+handle(a))) {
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
	return c.desk("/matches/"+c.meeting(a, b).ID+"/"+act, body)
}

// acts writes the log from its start.
func (c *cup) acts() string {
	c.T.Helper()
	var acts []string
	for _, line := range slices.Backward(list[events.LogEntry](c, "/log")) {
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

func expect[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

var (
	knockout   = JSON{"format": "single_elimination"}
	roundRobin = JSON{"format": "round_robin"}
)

package careers_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

type JSON = apptest.JSON

// keeper is an officer with a club.
type keeper struct {
	*apptest.Client
	club string
}

func eachKeeper(t *testing.T, test func(*testing.T, keeper)) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		k := keeper{Client: site.Register("keeper")}
		k.club, _ = k.NewClub("Test club")
		test(t, k)
	}, apptest.FakeTime)
}

func (k keeper) member(details JSON) string {
	k.Site.T.Helper()
	return k.Post("/clubs/"+k.club+"/members", details).Want(http.StatusCreated).String("player")
}

func (k keeper) members(names ...string) (handles []string) {
	for _, name := range names {
		handles = append(handles, k.member(JSON{"name": name}))
	}
	return handles
}

// scoreSheet stores a game of an event's first match, and has it archived.
func (k keeper) scoreSheet(id string) (gameID string) {
	k.Site.T.Helper()
	match := k.Get("/tournaments/" + id + "/matches").OK().String("items.0.id")
	k.Post("/tournaments/"+id+"/matches/"+match+"/score-sheets", JSON{"outcome": "first", "moves": "22-19 10-14"}).Want(http.StatusCreated)
	k.archived("")
	return k.Site.Match(match).Games[0]
}

// archived counts the games that the archive finds for a name.
func (k keeper) archived(name string) int {
	k.Site.T.Helper()
	k.Site.Settle()
	if err := k.Site.Archive.Work(k.Site.T.Context()); err != nil {
		k.Site.T.Fatal(err)
	}
	return k.Get("/archive/games?player=" + name).OK().Len("items")
}

// table is an event's standings, as a site tells them.
func table(site *apptest.Site, id string) string {
	var lines []string
	for _, row := range site.Event(id).Standings(false) {
		lines = append(lines, fmt.Sprint(row.Rank, " ", row.Player, " ", row.Points))
	}
	return strings.Join(lines, ", ")
}

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}

func TestResultsKeepWhatTheEntrantHadThen(t *testing.T) {
	eachKeeper(t, func(t *testing.T, k keeper) {
		person, rival := k.member(JSON{"name": "Test Alfa", "category": "Regional", "rating": 1500}), k.members("Test Beta")[0]
		k.Evening(JSON{"name": "First"}, rival, person)
		k.Do(http.MethodPatch, "/players/"+person, JSON{"category": "National", "rating": 1700, "club": "Other club"}).OK()
		k.Evening(JSON{"name": "Second"}, person, rival)
		k.Evening(JSON{"name": "Hidden", "visibility": "private"}, person, rival)

		results := k.Site.Stranger().Get("/players/" + person + "/results").OK()
		want(t, "events for a stranger", results.Len("items"), 2)
		want(t, "events for the keeper", k.Get("/players/"+person+"/results").OK().Len("items"), 3)
		for i, wanted := range []string{"Second 1 won Other club National 1700", "First 2 lost Test club Regional 1500"} {
			var facts []string
			for _, field := range []string{"name", "standing.rank", "standing.results.0.verdict", "standing.club", "standing.category", "standing.rating"} {
				facts = append(facts, fmt.Sprint(results.Value(fmt.Sprint("items.", i, ".", field))))
			}
			want(t, "result", strings.Join(facts, " "), wanted)
		}
	})
}

func TestRenameReachesGamesAndTheArchive(t *testing.T) {
	eachKeeper(t, func(t *testing.T, k keeper) {
		people := k.members("Test Mistyped", "Test Beta")
		game := k.scoreSheet(k.Evening(nil, people...))
		names := func() string { g := k.Site.Game(game); return g.WhitePlayer.Name + g.BlackPlayer.Name }
		want(t, "the game before", strings.Contains(names(), "Mistyped"), true)

		k.Do(http.MethodPatch, "/players/"+people[0], JSON{"name": "Test Corrected"}).OK()
		want(t, "the game", strings.Contains(names(), "Corrected"), true)
		want(t, "PDN", strings.Contains(string(k.Get("/games/"+game+"/pdn").OK().Body), "Corrected"), true)
		want(t, "games by the old name", k.archived("mistyped"), 0)
		want(t, "games by the new name", k.archived("corrected"), 1)
	})
}

func TestKnownPeopleAreEnteredWithoutTyping(t *testing.T) {
	eachKeeper(t, func(t *testing.T, k keeper) {
		entrants := func(c *apptest.Client, plan JSON) string {
			plan["name"], plan["format"] = "Test", "round_robin"
			return "/tournaments/" + c.Post("/tournaments", plan).Want(http.StatusCreated).String("id") + "/entrants"
		}
		typed := JSON{"name": "Test Alfà", "card": "77001", "category": "Regional", "birth_year": 1980}
		person := k.Post(entrants(k.Client, JSON{"over_the_board": true}), typed).Want(http.StatusCreated).String("player")

		next := entrants(k.Client, JSON{"over_the_board": true})
		want(t, "offered", k.Get(strings.Replace(next, "entrants", "known-people", 1)).OK().String("items.0.username"), person)
		k.Post(next, JSON{"name": "alfa test", "tolerate": []string{}}).Refused(http.StatusConflict, "same_name")
		k.Post(next, JSON{"name": "Test Other", "card": "77001"}).Refused(http.StatusConflict, "card_of_another")
		again := k.Post(next, JSON{"name": "Alfa Test", "card": "077001"}).Want(http.StatusCreated)
		want(t, "found by card", again.String("player")+again.String("category"), person+"Regional")

		k.Post(entrants(k.Client, JSON{}), JSON{"username": person}).Refused(http.StatusUnprocessableEntity, "account_needed")
		other := k.Site.Register("other")
		other.Post(entrants(other, JSON{"over_the_board": true}), JSON{"username": person}).Refused(http.StatusConflict, "cannot_be_entered")
	})
}

package interclubpages_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func side(name string, usernames ...string) JSON {
	players := make([]JSON, len(usernames))
	for i, username := range usernames {
		players[i] = JSON{"username": username}
	}
	return JSON{"name": name, "players": players}
}

// squads writes an event's teams with their players in order, and a star on each captain.
func squads(site *apptest.Site, id string) string {
	var all []string
	for _, team := range site.Event(id).Teams() {
		var names []string
		for _, player := range team.Players {
			if names = append(names, player.Participant.Name); team.Captain != nil && team.Captain.ID == player.Participant.ID {
				names[len(names)-1] += "*"
			}
		}
		all = append(all, fmt.Sprintf("%s (%s): %s", team.Participant.Name, team.Club, strings.Join(names, ", ")))
	}
	slices.Sort(all)
	return strings.Join(all, "; ")
}

func TestAnOnlineFriendlyIsPlayedToItsEnd(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		p := site.RegisterAll("organiser", "home-1", "home-2", "home-3", "away-1", "away-2")
		home, away := side(`Ovest "A"`, "home-1", "home-2", "home-3"), side("Est", "away-1", "away-2")
		made := p["organiser"].Post("/friendlies", JSON{"home": home, "away": away, "return_leg": true}).Want(http.StatusCreated)
		id, path := made.String("id"), "/tournaments/"+made.String("id")
		want(t, "event", []any{made.String("name"), made.Int("boards"), made.Int("entrants")}, `[Ovest "A" – Est 2 2]`)
		p["organiser"].Post(path+"/start", nil).OK()

		// The hosts win the first leg on both boards, and the return is level.
		for leg, losers := range [][]string{{"away-1", "away-2"}, {"home-1", "away-2"}} {
			site.Eventually("both boards have begun", func() bool { site.Settle(); return len(site.OpenGames(id)) == 2 })
			var whites []string
			for _, game := range site.OpenGames(id) {
				whites = append(whites, p.PlayFirst(game, 4).White)
				loser := losers[slices.IndexFunc(losers, func(name string) bool { return name == game.White || name == game.Black })]
				p[loser].Post("/games/"+game.ID+"/resign", nil).OK()
			}
			slices.Sort(whites)
			want(t, "who has White", whites, []string{"[away-2 home-1]", "[away-1 home-2]"}[leg])
			site.Settle()
		}
		site.Eventually("it has finished", func() bool { site.Settle(); return p["home-1"].Get(path).String("status") == "finished" })
		table := site.Stranger().Get(path + "/standings").OK()
		want(t, "table", []any{
			table.String("items.0.participant.name"), table.Int("items.0.points"), table.Int("items.0.board_points"),
			table.Int("items.1.points"), table.Int("items.1.board_points"),
		}, `[Ovest "A" 3 6 1 2]`)

		pdn := string(site.Stranger().Get(path + "/pdn").OK().Body)
		for tag, count := range map[string]int{
			`[WhiteTeam "Ovest \"A\""]`: 2, `[BlackTeam "Est"]`: 2, `[WhiteTeam "Est"]`: 2, `[Board "1"]`: 2, `[Board "2"]`: 2,
		} {
			want(t, tag, strings.Count(pdn, tag), fmt.Sprint(count))
		}
		for game := range strings.SplitSeq(pdn, "[Event ") {
			want(t, "a host is of the hosts", strings.Contains(game, `[White "home-`), fmt.Sprint(strings.Contains(game, `[WhiteTeam "Ovest`)))
		}
	})
}

func TestABadFriendlyNamesItsSideAndLeavesNothing(t *testing.T) {
	site := apptest.New(t)
	organiser := site.RegisterAll("organiser", "test-1", "test-2", "test-3", "test-4")["organiser"]
	for _, bad := range []struct {
		away        JSON
		field, says string
	}{
		{side("Est", "test-3"), "away.players", "from 2 to 40"},
		{side("Est", "test-3", "nobody-here"), "away.players", "nobody-here"},
		{side("Est", "test-3", "test-1"), "away.players", "test-1"},
		{side("OVEST", "test-3", "test-4"), "away.name", ""},
		{side(" ", "test-3", "test-4"), "away.name", ""},
	} {
		refusal := organiser.Post("/friendlies", JSON{"home": side("Ovest", "test-1", "test-2"), "away": bad.away})
		if refusal.String("field") != bad.field || !strings.Contains(refusal.String("detail"), bad.says) {
			t.Errorf("%v: %s", bad.away, refusal.Body)
		}
	}
	want(t, "events left behind", organiser.Get("/tournaments").OK().Len("items"), "0")
}

func TestAFriendlyInARoomTakesOneFormAndKnowsTheMembers(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		organiser := site.Register("organiser")
		club, members := organiser.NewClub("Nord", "Prova Uno", "Prova Due")
		form := webtest.As(organiser).Get("/friendlies/new?club=" + club)
		typed := []string{"home.players", "1. due prova\r\n\r\n2. Prova Uno (cap.)\r\n@organiser", "away.name", "Sud", "away.players"}
		form.Submit("/friendlies/new", append(typed, "Prova Uno (C)\nOspite Due (C)")...).
			Want(http.StatusUnprocessableEntity, "only one player as the captain", "Ospite Due (C)")
		form.Submit("/friendlies/new", append(typed, "Prova Uno\nOspite\tDue")...)

		made := organiser.Get("/tournaments").OK()
		id := made.String("items.0.id")
		want(t, "event", []any{made.Len("items"), made.String("items.0.club_id") == club, made.Value("items.0.over_the_board")}, "[1 true true]")
		want(t, "no clock that nobody chose", site.Event(id).Rules.Clock == nil, "true")
		want(t, "teams", squads(site, id), "Nord (Nord): Prova Due, Prova Uno*, organiser; Sud (Sud): Prova Uno, Ospite Due")
		for _, handle := range members {
			entry, err := site.Event(id).EntryByHandle(handle)
			if err != nil || site.Event(id).Cards[entry.TeamID].Name != "Nord" {
				t.Errorf("the member %s does not play for the club: %v", handle, err)
			}
		}
	})
}

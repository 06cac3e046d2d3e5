package players_test

import (
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestResultsByColourOpeningAndOpponent(t *testing.T) {
	type JSON = apptest.JSON
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		p := site.RegisterAll("hero", "rival", "other")
		hero := p["hero"]
		begin := func(opponent, colour, moves string) *play.Game {
			id := hero.Post("/challenges", JSON{"opponent": opponent, "colour": colour, "rules": JSON{"rated": false}}).Want(http.StatusCreated).String("id")
			match := site.Match(p[opponent].Post("/challenges/"+id+"/accept", nil).OK().String("match_id"))
			return p.Play(site.Game(match.Games[0]), strings.Fields(moves)...)
		}
		resign := func(loser string, game *play.Game) { p[loser].Post("/games/"+game.ID+"/resign", nil).OK() }
		// The first began earliest and ends last. The second reaches its position in another order.
		slow := begin("rival", "white", "21-17 9-13 24-20 12-16")
		resign("hero", begin("other", "white", "24-20 9-13 21-17"))
		resign("hero", begin("rival", "black", "22-18"))
		site.Leap(time.Second)
		resign("rival", slow)
		begin("rival", "white", "22-18 10-14 23-20")
		site.WatchAs(hero)
		private := "/tournaments/" + hero.Post("/tournaments", JSON{"name": "Private", "format": "round_robin", "visibility": "private"}).String("id")
		for _, name := range []string{"hero", "rival"} {
			hero.Post(private+"/entrants", JSON{"username": name}).Want(http.StatusCreated)
		}
		hero.Post(private+"/start", nil).OK()
		resign("rival", p.PlayFirst(site.OpenGames(path.Base(private))[0], 4))

		all := apptest.As[players.Repertoire](hero.Get("/players/hero/openings").OK())
		even := players.Record{Wins: 1, Losses: 1}
		if all.White != even || all.Black != (players.Record{Losses: 1}) || all.Against != nil ||
			len(all.Openings) != 1 || all.Openings[0].Record != even || all.Openings[0].Number == 0 || all.Openings[0].Colour != "white" {
			t.Errorf("in all: %+v", all)
		}
		against := apptest.As[players.Repertoire](site.Stranger().Get("/players/hero/openings?against=+Rival+").OK())
		var outcomes []string
		for _, meeting := range against.Against.Latest {
			outcomes = append(outcomes, meeting.Colour+" "+meeting.Outcome)
		}
		if against.White != (players.Record{Wins: 1}) || against.Against.Record != even || !slices.Equal(outcomes, []string{"white won", "black lost"}) {
			t.Errorf("against one: %+v, %+v", against, against.Against)
		}
		hero.Get("/players/hero/openings?against=nobody").Refused(http.StatusUnprocessableEntity, "unknown_player")
		reader := webtest.Stranger(site)
		reader.Get("/players/hero").Says("White 1 0 1 50%", "Black 0 0 1 0%")
		reader.Get("/players/hero/openings?against=nobody").Want(http.StatusUnprocessableEntity, "nobody")
	}, apptest.FakeTime)
}

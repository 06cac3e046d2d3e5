package interclubpages_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

type JSON = apptest.JSON

func want(t *testing.T, what string, got any, wanted string) {
	t.Helper()
	if fmt.Sprint(got) != wanted {
		t.Errorf("%s: got %v, want %s", what, got, wanted)
	}
}

func clubLines(c *apptest.Client, path string) string {
	var lines []string
	for _, line := range apptest.As[struct{ Items []events.ClubStanding }](c.Get(path + "/club-standings").OK()).Items {
		lines = append(lines, fmt.Sprintf("%d %s %v (%d of %d)", line.Rank, line.Club, line.Points, len(line.Counted), line.Players))
	}
	return strings.Join(lines, ", ")
}

func TestClubsAreRankedByTheirBestPlayers(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		organiser := site.Register("organiser")
		plan := JSON{"name": "Test", "format": "swiss", "rounds": 2, "over_the_board": true}
		path := "/tournaments/" + organiser.Post("/tournaments", plan).Want(http.StatusCreated).String("id")
		organiser.Post(path+"/roster", "Nome;Circolo;Elo\nUno;Città;1800\nDue;CITTA ;1700\nTre;città;1600\nQuattro;;1500\n"+
			"Cinque;Sud;1400\nSei;Sud;1300\nSette;Sud;1200\nOtto;Est;1100").OK()
		organiser.Post(path+"/start", nil).OK()
		id := strings.TrimPrefix(path, "/tournaments/")
		for _, p := range site.Event(id).Boards() {
			outcome := tournament.FirstWins
			if site.Event(id).Entry(p.First.ID).Seed > 4 {
				outcome = tournament.SecondWins
			}
			organiser.SetResult(id, p.MatchID, desk.ResultInput{Outcome: outcome})
		}
		want(t, "without a ranking", clubLines(organiser, path), "")

		webtest.As(organiser).Get(path+"/edit").Submit("/edit", "club_ranking", "2")
		organiser.Do(http.MethodPut, path, JSON{"name": "Renamed", "format": "swiss", "rounds": 2, "over_the_board": true}).OK()
		want(t, "added during play, and kept", clubLines(organiser, path), "1 Città 4 (2 of 3), 2 Est 0 (1 of 1), 2 Sud 0 (2 of 3)")
		webtest.Stranger(site).Get(path+"/clubs").Want(http.StatusOK, "Città", "Otto", "best 2 players").Lacks("Quattro")
		webtest.Stranger(site).Get("/embed" + path + "/clubs").Says("1 Città 4")
		want(t, "CSV", strings.Contains(string(organiser.Get(path+"/club-standings.csv?lang=it").OK().Body), "2;Est;0;1;Otto (0)"), "true")

		alone := organiser.Get(path + "/club-standings").String("items.1.counted.0.player")
		organiser.Post(path+"/entries/"+alone+"/disqualify", JSON{}).OK()
		want(t, "the disqualified count", strings.Contains(clubLines(organiser, path), "Est"), "false")
		organiser.Post("/tournaments", JSON{"name": "Test", "format": "single_elimination", "club_ranking": 2}).Refused(422, "club_ranking_format")
		want(t, "too many", organiser.Post("/tournaments", JSON{"name": "Test", "format": "arena", "club_ranking": 51}).Want(422).String("field"), "club_ranking")
	})
}

func TestAnAccountScoresForOneOfItsClubs(t *testing.T) {
	site := apptest.New(t)
	p := site.RegisterAll("organiser", "of-one", "of-two")
	north, _ := p["organiser"].NewClub("Nord")
	south, _ := p["organiser"].NewClub("Sud")
	p["organiser"].JoinClub(north, p["of-one"], p["of-two"])
	p["organiser"].JoinClub(south, p["of-two"])
	id := p["organiser"].Tournament(JSON{"name": "Test", "format": "arena", "club_ranking": 3}, p["of-one"], p["of-two"])
	path := "/tournaments/" + id
	want(t, "an only club is taken", clubLines(p["of-one"], path), "1 Nord 0 (1 of 1)")
	p["of-one"].Post(path+"/play-for", JSON{"club_id": south}).Refused(422, "not_your_club")
	webtest.As(p["of-two"]).Get(path+"/clubs").Says("You score for no club").Submit("/play-for", "club_id", south)

	site.Eventually("the arena pairs", func() bool { site.Settle(); return len(site.OpenGames(id)) == 1 })
	game := p.PlayFirst(site.OpenGames(id)[0], 4)
	p["of-one"].Post("/games/"+game.ID+"/resign", nil).OK()
	site.Settle()
	want(t, "after a game", clubLines(p["of-one"], path), "1 Sud 2 (1 of 1), 2 Nord 0 (1 of 1)")
	p["of-two"].Post(path+"/play-for", JSON{"club_id": north}).Refused(http.StatusConflict, "club_fixed")
	webtest.As(p["of-two"]).Get(path + "/clubs").Says("You score for Sud").Lacks("Play for")
}

package plans_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

type JSON = apptest.JSON

// duel is an online event of two, with one game won and the next in play.
type duel struct {
	*apptest.Site
	apptest.Players
	id, path     string
	played, game *play.Game
}

func planWith(more JSON) JSON {
	more["name"], more["format"], more["rules"] = "Test duel", "round_robin", JSON{"wins": 2}
	return more
}

func startDuel(site *apptest.Site, visibility string) duel {
	p := site.RegisterAll("organiser", "test-a", "test-b", "outsider")
	site.WatchAs(p["organiser"])
	d := duel{Site: site, Players: p, id: p["organiser"].Tournament(planWith(JSON{"visibility": visibility}), p["test-a"], p["test-b"])}
	d.path, d.played = "/tournaments/"+d.id, p.PlayFirst(site.OpenGames(d.id)[0], 2)
	p["test-b"].Post("/games/"+d.played.ID+"/resign", nil).OK()
	d.game = site.Game(site.Match(d.played.MatchID).Games[1])
	archive(site)
	return d
}

func archive(site *apptest.Site) {
	site.Settle()
	if err := site.Archive.Work(site.T.Context()); err != nil {
		site.T.Fatal(err)
	}
}

func (d duel) make(visibility string) {
	d.Players["organiser"].Do(http.MethodPut, d.path, planWith(JSON{"visibility": visibility})).OK()
}

func (d duel) wantListed(reader *apptest.Client, want bool) {
	d.T.Helper()
	for _, list := range []string{
		"/tournaments", "/games", "/players/test-a/games", "/players/test-a/matches", "/players/test-a/ratings", "/players/test-b/rivals",
	} {
		if found := reader.Get(list).OK().Len("items"); found > 0 != want {
			d.T.Errorf("%s has %d items for %q", list, found, reader.Username)
		}
	}
	if file := string(reader.Get("/players/test-a/pdn").OK().Body); strings.Contains(file, d.played.ID) != want {
		d.T.Errorf("a player's games for %q: %s", reader.Username, file)
	}
}

func wantArchived(site *apptest.Site, games int) {
	site.T.Helper()
	stranger := site.Stranger()
	found, counted := stranger.Get("/archive/games").OK().Len("items"), stranger.Get("/archive/explorer").OK().Int("total.games")
	if found != games || counted != games {
		site.T.Errorf("the archive finds %d games and counts %d, want %d", found, counted, games)
	}
}

func TestVisibilityDecidesListsAndTheArchive(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		d, stranger := startDuel(site, "unlisted"), site.Stranger()
		for _, path := range []string{d.path, "/matches/" + d.game.MatchID, "/games/" + d.played.ID + "/pdn"} {
			if stranger.Get(path).OK().Header.Get("X-Robots-Tag") != "noindex" {
				t.Errorf("%s may be indexed", path)
			}
		}
		if stranger.Get("/games?tournament="+d.id).Len("items") != 1 {
			t.Error("an unlisted event's boards cannot be watched")
		}
		d.wantListed(stranger, false)
		d.wantListed(d.Players["test-b"], true)
		wantArchived(site, 0)

		d.make("public")
		archive(site)
		d.wantListed(stranger, true)
		wantArchived(site, 1)
		if stranger.Get(d.path).Header.Get("X-Robots-Tag") != "" {
			t.Error("a public event may not be indexed")
		}

		d.make("private")
		wantArchived(site, 0) // before any background work
		d.wantListed(d.Players["outsider"], false)
		d.wantListed(site.Admin("admin"), true)
		archive(site)
		wantArchived(site, 0)
	}, apptest.FakeTime)
}

func TestAScoreBetweenTwoLeavesOutOnlyTheHiddenGames(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		d := startDuel(site, "private")
		a, b := d.Players["test-a"], d.Players["test-b"]
		a.Post("/games/"+d.PlayFirst(a.Challenge(b, JSON{}), 2).ID+"/resign", nil).OK()
		b.Post("/matches/"+d.game.MatchID+"/resign", nil).OK()
		for player, lost := range map[string]string{"test-a": "losses", "test-b": "wins"} {
			score := site.Stranger().Get("/players/" + player + "/rivals").OK()
			if score.Int("items.0."+lost) != 1 || score.Int("items.0.wins")+score.Int("items.0.draws")+score.Int("items.0.losses") != 1 {
				t.Errorf("%s's public score: %s", player, score.Body)
			}
		}
	}, apptest.FakeTime)
}

func wantDismissed(socket *apptest.Socket, topics int) {
	for range topics {
		socket.Until(func(m *apptest.Response) bool { return m.Value("error.code") == "not_found" })
	}
}

func TestSubscribersLoseWhatBecomesHidden(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		d := startDuel(site, "public")
		topics := []string{"tournament:" + d.id, "match:" + d.game.MatchID, "game:" + d.game.ID, "board:" + d.game.ID}
		watch := func(c *apptest.Client) *apptest.Socket {
			socket := c.Dial(topics...)
			for _, topic := range topics {
				socket.Send(JSON{"type": "subscribe", "topic": topic})
				socket.Until(func(m *apptest.Response) bool { return m.String("topic") == topic })
			}
			return socket
		}
		helper := d.path + "/organisers/outsider"
		d.Players["organiser"].Do(http.MethodPut, helper, nil).OK()
		stranger, coOrganiser := watch(site.Stranger()), watch(d.Players["outsider"])

		d.make("private")
		d.PlayFirst(d.game, 1)
		wantDismissed(stranger, len(topics))
		coOrganiser.Until(func(m *apptest.Response) bool { return m.Value("data.ply") == 1.0 })
		stranger.Send(JSON{"type": "ping"})
		if next := stranger.Next(); next.String("type") != "pong" {
			t.Errorf("a stranger still got %s", next.Body)
		}

		d.Players["organiser"].Do(http.MethodDelete, helper, nil).OK()
		if err := site.Hub.Poll(t.Context()); err != nil {
			t.Fatal(err)
		}
		wantDismissed(coOrganiser, len(topics))
	}, apptest.FakeTime)
}

func TestAnInvitationLetsAnOutsiderIn(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	organiser, invited := site.Register("organiser"), site.Register("invited")
	event := organiser.Post("/tournaments", planWith(JSON{"visibility": "private"})).Want(201)
	path, code := "/tournaments/"+event.String("id"), JSON{"code": event.String("invitation_code")}
	invited.Post(path+"/entries", JSON{"code": "wrong"}).Refused(404, "not_found")
	invited.Post(path+"/entries", code).Want(201)
	invited.Get(path).OK()
	invited.Post(path+"/leave", nil).OK()
	invited.Get(path).Refused(404, "not_found")
	organiser.Post(path+"/invitation", nil).OK()
	invited.Post(path+"/entries", code).Refused(404, "not_found")
}

func TestAnUpdateKeepsTheClubAndTheVisibilityThatItOmits(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	organiser, member := site.Register("organiser"), site.Register("member")
	club, _ := organiser.NewClub("Test club")
	organiser.JoinClub(club, member)
	path := "/tournaments/" + organiser.Post("/tournaments", planWith(JSON{"visibility": "private", "club_id": club})).Want(201).String("id")
	organiser.Do(http.MethodPut, path, planWith(JSON{})).OK()
	if event := member.Get(path).OK(); event.String("visibility") != "private" || event.String("club_id") != club {
		t.Errorf("after the update: %s", event.Body)
	}
	organiser.Do(http.MethodPut, path, planWith(JSON{"club_id": ""})).OK()
	member.Get(path).Refused(404, "not_found")
}

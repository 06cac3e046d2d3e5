package privacy_test

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/people/moderation"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/internal/testkit/mailtest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

type JSON = apptest.JSON

// Everything personal about the player in these tests has this in it.
// It is too long to turn up by chance in an id or a token.
const mark = "zzqvxj"

type trail struct {
	site                  *apptest.Site
	player, rival, admin  *apptest.Client
	finished, inPlay      string
	entered, owned, match string
}

// leaveTrail has a player do everything that stores something about them.
func leaveTrail(site *apptest.Site) trail {
	site.T.Helper()
	player, rival, admin := site.Register("first_zzqvxj"), site.Register("rival"), site.Admin("admin")
	tr := trail{site: site, player: player, rival: rival, admin: admin}
	admin.Do(http.MethodPut, "/admin/players/first_zzqvxj/username", JSON{"username": "Zzqvxj"}).Want(204)
	player.Username = "Zzqvxj"
	players := apptest.Players{"Zzqvxj": player, "rival": rival}

	player.Do(http.MethodPut, "/me/email", JSON{"address": "zzqvxj@example.org", "password": apptest.Password}).Want(204)
	player.Post("/me/tokens", JSON{"name": "zzqvxj's token", "scopes": []string{"read"}}).Want(201)
	player.Post("/sessions", JSON{"username": "Zzqvxj", "password": "mistyped"}).Want(401)
	player.ImportGame("Games of zzqvxj")

	game := players.PlayFirst(player.Challenge(rival, JSON{"wins": 2}), 4)
	rival.Post("/games/"+game.ID+"/resign", nil).OK()
	tr.finished, tr.match = game.ID, game.MatchID
	tr.inPlay = players.PlayFirst(site.Game(site.Match(tr.match).Games[1]), 3).ID
	player.Post("/matches/"+tr.match+"/chat", JSON{"text": "I am zzqvxj"}).Want(201)
	player.Post("/reports", JSON{"player": "rival", "text": "Signed, zzqvxj"}).Want(201)
	rival.Post("/reports", JSON{"player": "zzqvxj", "text": "Rumours of zzqvxj"}).Want(201)
	player.Post("/challenges", JSON{}).Want(201)

	tr.owned = player.Post("/tournaments", JSON{"name": "Owned", "description": "In the hall", "format": "round_robin"}).Want(201).String("id")
	player.Post("/tournaments/"+tr.owned+"/announcements", JSON{"text": "Bring a clock"}).Want(201)
	tr.entered = admin.Post("/tournaments", JSON{"name": "Entered", "format": "round_robin", "cycles": 2}).Want(201).String("id")
	admin.Post("/tournaments/"+tr.entered+"/entrants", JSON{"username": "zzqvxj", "club": "Club zzqvxj", "reason": "zzqvxj asked"}).Want(201)
	rival.Post("/tournaments/"+tr.entered+"/entries", nil).Want(201)
	admin.Post("/tournaments/"+tr.entered+"/start", nil).OK()
	admin.Post("/tournaments/"+tr.entered+"/matches/"+site.OpenGames(tr.entered)[0].MatchID+"/add-time", JSON{"player": "zzqvxj", "seconds": 60}).OK()
	player.Do(http.MethodPut, "/me/blocks/admin", nil).Want(204)
	site.Settle()
	return tr
}

func eachTrail(t *testing.T, test func(*testing.T, trail)) {
	post := mailtest.Start(t, "smtp+plain")
	withMail := func(_ *apptest.Site, c *app.Config) { c.Mail, c.PublicURL = post.Config, "http://dama.example.org" }
	apptest.Each(t, func(t *testing.T, site *apptest.Site) { test(t, leaveTrail(site)) }, withMail, apptest.Limited)
}

func TestTheDownloadHoldsThePlayersDataAndNoSecret(t *testing.T) {
	eachTrail(t, func(t *testing.T, tr trail) {
		export := tr.player.Get("/me/export").OK()
		for path, want := range map[string]string{
			"account.username": "Zzqvxj", "account.former_usernames.0": "first_zzqvxj", "account.email.address": "zzqvxj@example.org",
			"account.tokens.0.name": "zzqvxj's token", "account.sessions.0.kind": "api", "account.blocked.0": "admin",
			"account.ratings.0.variant": "italian", "chat_messages.0.text": "I am zzqvxj", "reports_filed.0.text": "Signed, zzqvxj",
			"moderation.0.act": "rename", "tournaments.0.club": "Club zzqvxj", "tournaments.1.name": "Owned",
			"announcements.0.text": "Bring a clock", "announcements.0.tournament_id": tr.owned, "tournaments.1.description": "In the hall",
			"collections.0.name": "Games of zzqvxj", "games.2.id": tr.finished, "games.2.moves.3": tr.site.Game(tr.finished).Moves[3],
		} {
			if got := export.String(path); got != want {
				t.Errorf("%s is %q, want %q", path, got, want)
			}
		}
		if pdn := export.String("collection_games.0.pdn"); !strings.Contains(pdn, "1. ") {
			t.Errorf("the collection's game is %q", pdn)
		}
		for _, hidden := range []string{"argon2", "hash", "Rumours"} {
			if strings.Contains(string(export.Body), hidden) {
				t.Errorf("the download holds %q", hidden)
			}
		}
	})
}

func TestALongListIsDownloadedWhole(t *testing.T) {
	site := apptest.New(t)
	anna, bruno := site.Register("anna"), site.Register("bruno")
	match := anna.Challenge(bruno, JSON{}).MatchID
	const lines = 450
	_, err := dbtest.Open(t, site.Config.Storage.Location).Exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1)
		INSERT INTO chat_messages SELECT 1000 + i, $2, $3, i, 1 FROM n`, lines, match, anna.ID)
	if err != nil {
		t.Fatal(err)
	}
	got := apptest.As[struct {
		Chat []struct{ Text string } `json:"chat_messages"`
	}](anna.Get("/me/export").OK()).Chat
	if len(got) != lines || got[0].Text != strconv.Itoa(lines) || got[lines-1].Text != "1" {
		t.Errorf("%d lines, want %d down to 1", len(got), lines)
	}
}

func TestDeletionErasesThePersonAndKeepsTheGames(t *testing.T) {
	eachTrail(t, func(t *testing.T, tr trail) {
		site, rival, socket := tr.site, tr.rival, tr.player.Dial("me")
		socket.Next()
		tr.readEverything(t) // Anything that remembers the name does so now.
		tr.player.Post("/me/delete", JSON{"password": "mistyped"}).Refused(422, "wrong_password")
		tr.player.Post("/me/delete", JSON{"password": apptest.Password}).Want(204)
		if status := socket.Closed(); status != 4401 {
			t.Errorf("the socket closed with %d", status)
		}
		site.Settle()

		tr.player.Get("/me").Want(401)
		for _, name := range []string{"zzqvxj", "first_zzqvxj"} {
			rival.Get("/players/" + name).Want(404)
			rival.Post("/players", JSON{"username": name, "password": apptest.Password}).Refused(409, "username_taken")
		}
		if game := site.Game(tr.finished); len(game.Moves) != 4 || !strings.Contains(game.White+game.Black, "deleted-") {
			t.Errorf("the finished game is %+v", game)
		}
		for path, want := range map[string]string{
			"/games/" + tr.inPlay: "finished", "/matches/" + tr.match: "finished",
			"/tournaments/" + tr.entered: "finished", "/tournaments/" + tr.owned: "cancelled",
		} {
			if got := rival.Get(path).OK().String("status"); got != want {
				t.Errorf("%s is %s, want %s", path, got, want)
			}
		}
		for path, text := range tr.readEverything(t) {
			if strings.Contains(strings.ToLower(text), mark) {
				t.Errorf("%s still names the player", path)
			}
		}
		wantOnlyReservedNames(t, site)
		rival.Post("/sessions", JSON{"username": "zzqvxj", "password": apptest.Password}).Refused(401, "wrong_credentials")
	})
}

func (tr trail) readEverything(t *testing.T) map[string]string {
	t.Helper()
	texts, event := map[string]string{}, "/tournaments/"+tr.entered
	for _, path := range []string{
		"/games/" + tr.finished + "/pdn", "/matches/" + tr.match + "/chat", "/archive/pdn", "/archive/games", "/collections",
		"/me/agenda", "/me/export", "/challenges", "/players/rival/rivals", "/leaderboards/italian?provisional=true",
		event + "/export.json", event + "/log", event + "/standings.csv", event + "/pdn", "/tournaments/" + tr.owned,
	} {
		texts["/api/v1"+path] = string(tr.rival.Get(path).OK().Body)
	}
	visitor := webtest.As(tr.admin)
	for _, path := range []string{
		"/", "/players", "/players/rival", "/games/" + tr.finished, "/games/" + tr.finished + "/record", "/matches/" + tr.match,
		"/archive", "/admin", "/admin/log", "/admin/players", event,
	} {
		texts[path] = visitor.Get(path).Says().HTML
	}
	return texts
}

func wantOnlyReservedNames(t *testing.T, site *apptest.Site) {
	t.Helper()
	var left []string
	for table, rows := range dbtest.Contents(t, site.Config.Storage.Location) {
		for _, row := range rows {
			if strings.Contains(strings.ToLower(row), mark) {
				left = append(left, table+" "+row)
			}
		}
	}
	slices.Sort(left)
	if want := []string{`handles "first_zzqvxj" "deleted"`, `handles "zzqvxj" "deleted"`}; !slices.Equal(left, want) {
		t.Errorf("the database still holds:\n%s", strings.Join(left, "\n"))
	}
}

func TestTheLastAdministratorCannotLeave(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		admins := []*apptest.Client{site.Admin("first"), site.Admin("second"), site.Admin("third")}
		site.Admin("suspended")
		if err := site.Moderation.Suspend(t.Context(), moderation.Operator, "suspended", moderation.Suspension{}); err != nil {
			t.Fatal(err)
		}
		answers := make([]*apptest.Response, len(admins))
		var together sync.WaitGroup
		for i, admin := range admins {
			together.Go(func() { answers[i] = admin.Post("/me/delete", JSON{"password": apptest.Password}) })
		}
		together.Wait()
		last := slices.IndexFunc(answers, func(r *apptest.Response) bool { return r.Status != http.StatusNoContent })
		if last < 0 {
			t.Fatal("every administrator has gone")
		}
		answers[last].Refused(409, "last_admin")
		for _, answer := range answers[last+1:] {
			answer.Want(204)
		}
		webtest.As(admins[last]).Get("/account/delete").Says("only administrator").Lacks("Delete for good")
	})
}

func TestEveryFormatFinishesWithoutADeletedPlayer(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		club := site.FoundClub()
		club.Players["player-a"].Post("/me/delete", JSON{"password": apptest.Password}).Want(204)
		for format, id := range club.Tournaments {
			site.PlayToTheEnd(club.Players, format, id)
		}
	})
}

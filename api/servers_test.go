package api_test

import (
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/internal/testkit/dbtest/migrated"
)

func twoServers(t *testing.T, options ...apptest.Option) (here, there *apptest.Site) {
	here = apptest.Start(t, migrated.Postgres(t), options...)
	return here, here.Twin()
}

func TestOpponentsOnDifferentServers(t *testing.T) {
	here, there := twoServers(t)
	both, one, two := pair(here)
	both[two.Username] = two.On(there)
	told := two.On(there).Dial("me")
	game := one.Challenge(two, JSON{})
	told.Until(func(m *apptest.Response) bool { return m.Len("data.games") == 1 })
	sockets := []*apptest.Socket{here.Stranger().Dial("game:" + game.ID), there.Stranger().Dial("game:" + game.ID)}
	for range 10 {
		game = both.Play(game, game.LegalMoves[0])
		for _, socket := range sockets {
			socket.Until(atPly(game.Ply))
		}
	}
}

func TestClientsCatchUpAfterLostNotifications(t *testing.T) {
	here, there := twoServers(t)
	_, one, two := pair(here)
	game := one.Challenge(two, JSON{})
	socket := two.On(there).Dial("game:"+game.ID, "me")
	socket.Next()
	socket.Next()

	// These changes are announced to nobody, as if their server had died just after the commit.
	location := here.Config.Storage.Location
	dbtest.Exec(t, location, "UPDATE games SET version = version + 1, draw_offer = 'white'")
	socket.Until(func(m *apptest.Response) bool { return m.String("data.draw_offer") == "white" })
	dbtest.Exec(t, location, "INSERT INTO notices VALUES ('n', '"+two.ID+"', 'test', '{}', '/', 9000000000000)")
	dbtest.Exec(t, location, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
		WHERE datname = current_database() AND application_name = 'damiera listener'`)
	socket.Until(func(m *apptest.Response) bool { return m.Len("data.notices") == 1 })

	one.Post("/challenges", JSON{"opponent": two.Username}).Want(http.StatusCreated)
	socket.Until(func(m *apptest.Response) bool { return m.Len("data.incoming") == 1 })
}

func TestRevocationAndLoginLimitsHoldAcrossServers(t *testing.T) {
	here, there := twoServers(t, apptest.FakeTime, apptest.Limited)
	player := here.Register("test-one").Login()
	player.On(there).Get("/me").OK()
	socket := player.On(there).Dial()
	player.Do(http.MethodDelete, "/sessions/current", nil).Want(http.StatusNoContent)
	if status := socket.Closed(); status != 4401 {
		t.Errorf("the socket closed with %d", status)
	}
	there.Leap(2 * time.Second)
	player.On(there).Get("/me").Refused(401, "unauthenticated")

	for i := range 10 {
		[]*apptest.Site{here, there}[i%2].Stranger().Post("/sessions", credentials("test-one", "a wild guess")).Want(401)
	}
	here.Stranger().Post("/sessions", credentials("test-one", "a wild guess")).Refused(429, "rate_limited")
}

func TestQuickPairingAndFlagsHappenOnceAcrossServers(t *testing.T) {
	here, there := twoServers(t, apptest.FakeTime)
	var players []*apptest.Client
	var racing sync.WaitGroup
	for i := range 12 {
		player := here.Register(fmt.Sprint("test-", i)).On([]*apptest.Site{here, there}[i%2])
		players = append(players, player)
		racing.Go(func() {
			player.Post("/quick-pairings", JSON{"rules": JSON{"clock": JSON{"initial_seconds": 60, "increment_seconds": 2}}})
		})
	}
	racing.Wait()
	here.Settle()
	playing := apptest.Players{}
	for _, player := range players {
		agenda := player.Get("/me/agenda").OK()
		if agenda.Len("games") != 1 {
			t.Fatalf("%s has %s", player.Username, agenda.Body)
		}
		playing[player.Username] = player
	}
	for _, game := range here.OpenGames("") {
		playing.PlayFirst(game, 2) // A game lost without a move is not rated.
	}
	here.Leap(time.Hour)
	racing.Go(here.Settle)
	racing.Go(there.Settle)
	racing.Wait()
	for _, player := range players {
		if profile := player.Get("/players/" + player.Username); profile.Int("ratings.0.wins")+profile.Int("ratings.0.losses") != 1 {
			t.Errorf("profile %s", profile.Body)
		}
	}
}

func TestServersThatStartTogetherMigrateOnce(t *testing.T) {
	location := dbtest.Postgres(t)
	var starting sync.WaitGroup
	for range 3 {
		starting.Go(func() {
			db, err := storage.Open(t.Context(), storage.Options{Location: location})
			if err == nil {
				_, err = db.Beat(t.Context())
				defer db.Close()
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	starting.Wait()
}

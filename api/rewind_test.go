package api_test

import (
	"bytes"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"slices"
	"testing"

	"github.com/coder/websocket"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/storage/backup"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/internal/testkit/dbtest/migrated"
)

// fork starts a site on a copy of another's database.
func fork(t *testing.T, site *apptest.Site) *apptest.Site {
	var saved bytes.Buffer
	copied := dbtest.Postgres(t)
	if _, err := backup.Write(t.Context(), site.Config.Storage.Location, &saved); err != nil {
		t.Fatal(err)
	}
	if _, err := backup.Restore(t.Context(), copied, &saved); err != nil {
		t.Fatal(err)
	}
	return apptest.Start(t, copied, apptest.FakeTime)
}

// replaceDatabase gives a running site the database of another. On fake time, the heartbeat shows nothing of it.
func replaceDatabase(t *testing.T, site, other *apptest.Site) {
	name := func(of *apptest.Site) string {
		address, _ := url.Parse(of.Config.Storage.Location)
		return address.Path[1:]
	}
	other.Stop()
	server := os.Getenv("DAMIERA_TEST_POSTGRES")
	dbtest.Exec(t, server, "DROP DATABASE "+name(site)+" WITH (FORCE)")
	dbtest.Exec(t, server, "CREATE DATABASE "+name(site)+" TEMPLATE "+name(other))
}

// served repeats a request while the site finds its database again.
func served(site *apptest.Site, request func() *apptest.Response) (answer *apptest.Response) {
	site.Eventually("the site answers", func() bool {
		answer = request()
		return answer.Status != http.StatusServiceUnavailable
	})
	return answer
}

func TestVersionsThatComeAgainWithOtherContents(t *testing.T) {
	expectOutage := func(_ *apptest.Site, config *app.Config) { config.Log = slog.New(slog.DiscardHandler) }
	site := apptest.Start(t, migrated.Postgres(t), apptest.FakeTime, expectOutage)
	both, one, two := pair(site)
	game := one.Challenge(two, JSON{})
	event := "/tournaments/" + one.Post("/tournaments", JSON{"name": "Test", "format": "round_robin"}).Want(http.StatusCreated).String("id")
	other := fork(t, site)

	// Each history has one move and one entry, so the versions are the same.
	lost := both.Play(game, "22-18")
	one.Post(event+"/entries", nil).Want(http.StatusCreated)
	both.Mover(game).On(other).Move(game, "21-17").OK()
	two.On(other).Post(event+"/entries", nil).Want(http.StatusCreated)
	watching := site.Stranger().Dial("game:" + game.ID)
	watching.Until(atPly(1))
	replaceDatabase(t, site, other)

	served(site, func() *apptest.Response { return both.Mover(lost).Move(lost, "10-13") }).OK()
	read := served(site, func() *apptest.Response { return one.Get("/games/" + game.ID) }).OK()
	if read.String("moves.0") != "21-17" || read.String("moves.1") != "10-13" {
		t.Errorf("the move was made on the game that was lost: %s", read.Body)
	}
	served(site, func() *apptest.Response { return one.Post(event+"/entries", nil) }).Want(http.StatusCreated)
	entries := apptest.As[struct{ Items []events.Entry }](served(site, func() *apptest.Response { return one.Get(event + "/entries") }).OK()).Items
	if len(entries) != 2 || !slices.ContainsFunc(entries, func(e events.Entry) bool { return e.Player == two.Username }) {
		t.Errorf("the entries are %+v", entries)
	}
	if status := watching.Closed(); status != websocket.StatusServiceRestart {
		t.Errorf("the socket closed with %d", status)
	}
}

func TestSubscribersGetTheLowerVersionsOfADatabaseRestoredInPlace(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		both, one, two := pair(site)
		game := one.Challenge(two, JSON{})
		db := dbtest.Open(t, site.Config.Storage.Location)
		exec := func(statements string) {
			if _, err := db.Exec(statements); err != nil {
				t.Fatal(err)
			}
		}
		exec("CREATE TABLE earlier AS SELECT * FROM games")
		both.PlayFirst(game, 3)
		servers := []*apptest.Site{site}
		if site.DB.Postgres() {
			servers = append(servers, site.Twin())
		}
		var sockets []*apptest.Socket
		for i, server := range servers {
			sockets = append(sockets, server.Stranger().Dial("game:"+game.ID))
			sockets[i].Until(atPly(3))
		}

		exec(`BEGIN; UPDATE heartbeat SET beat_at = beat_at - 60000;
			UPDATE games SET (version, moves, readings, ply, fen) = (SELECT version, moves, readings, ply, fen FROM earlier); COMMIT`)
		for i, server := range servers {
			if status := sockets[i].Closed(); status != websocket.StatusServiceRestart {
				t.Fatalf("the socket closed with %d", status)
			}
			sockets[i] = server.Stranger().Dial("game:" + game.ID)
			sockets[i].Until(atPly(0))
		}
		both.Play(game, "22-18")
		for _, socket := range sockets {
			socket.Until(atPly(1))
		}
	}, apptest.FakeTime)
}

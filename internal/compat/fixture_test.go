package compat_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/storage/backup"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

type listOfIDs struct{ Items []struct{ ID string } }

func TestEveryFixtureOpensAndPlaysOn(t *testing.T) {
	folders, err := filepath.Glob("testdata/*")
	if err != nil || len(folders) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, folder := range folders {
		t.Run(folder+"/sqlite", func(t *testing.T) {
			location := dbtest.SQLite(t)
			check(t, os.WriteFile(location, readCompressed(t, folder+"/sqlite.db.gz"), 0o600))
			playOn(t, location, folder+"/sqlite.json")
		})
		t.Run(folder+"/postgres", func(t *testing.T) {
			location := dbtest.Postgres(t)
			dbtest.Exec(t, location, string(readCompressed(t, folder+"/postgres.sql.gz")))
			playOn(t, location, folder+"/postgres.json")
		})
		t.Run(folder+"/backup", func(t *testing.T) {
			dbtest.Each(t, func(t *testing.T, location string) {
				file, err := os.ReadFile(folder + "/backup.gz")
				check(t, err)
				_, err = backup.Restore(t.Context(), location, bytes.NewReader(file))
				check(t, err)
				playOn(t, location, folder+"/sqlite.json")
			})
		})
	}
}

func readCompressed(t *testing.T, path string) []byte {
	file, err := os.Open(path)
	check(t, err)
	defer file.Close()
	reader, err := gzip.NewReader(file)
	check(t, err)
	content, err := io.ReadAll(reader)
	check(t, err)
	return content
}

// playOn serves the database half an hour after it was left, which is longer than any of its clocks.
func playOn(t *testing.T, location, manifestPath string) {
	var made manifest
	encoded, err := os.ReadFile(manifestPath)
	check(t, err)
	check(t, json.Unmarshal(encoded, &made))
	began := time.Now()
	site := apptest.Start(t, location, func(_ *apptest.Site, c *app.Config) {
		c.Storage.Now = func() time.Time { return made.MadeAt.Add(30*time.Minute + time.Since(began)) }
	})
	site.Settle()
	p := apptest.Players{}
	for _, username := range []string{"player-a", "player-b", "player-c", "player-d", "organiser", "admin"} {
		p[username] = (&apptest.Client{Site: site, Username: username}).Login()
	}
	p["player-a"].Token = made.Token
	if made.Year != nil {
		made.Year.readAgain(t, p["organiser"])
		made.Year.goOn(t, p["organiser"])
	}

	for id, moves := range made.Games {
		if game := site.Game(id); !slices.Equal(game.Moves, moves) || game.Reason != nil && *game.Reason != "resignation" {
			t.Errorf("game %s is %+v, want the moves %v", id, game, moves)
		}
	}
	if found := site.Stranger().Get("/tournaments?q=TEST+swi&variant=italian").OK(); found.String("items.0.id") != made.Tournaments["swiss"] {
		t.Errorf("a search for the Swiss finds %s", found.Body)
	}
	friendly := p.PlayFirst(site.Game(made.Friendly), 2)
	p.Waiter(friendly).Post("/games/"+friendly.ID+"/resign", nil).OK()
	p["player-b"].Post("/challenges/"+made.Challenge+"/accept", nil).OK()
	if p["admin"].Get("/admin/reports/"+made.Report).OK().Len("chat") != 1 {
		t.Error("the report has lost its chat")
	}
	if site.Stranger().Get("/archive/games?player=Test+White&collection="+made.Collection).OK().Len("items") != 1 {
		t.Error("the archive does not find the imported game")
	}
	for _, match := range apptest.As[listOfIDs](site.Stranger().Get("/tournaments/" + made.Tournaments["league"] + "/matches")).Items {
		p["player-c"].Post("/matches/"+match.ID+"/ready", nil).Want(http.StatusOK)
		p["player-d"].Post("/matches/"+match.ID+"/ready", nil).Want(http.StatusOK)
	}
	for format, id := range made.Tournaments {
		site.PlayToTheEnd(p, format, id)
	}
}

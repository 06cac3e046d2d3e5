package compat_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/damiera/damiera/api"
	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/storage/backup"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

var fixtureName = flag.String("fixture", "", "make testdata/NAME from this version")

// manifest says what a fixture holds. Later versions read it too, so it only ever gains fields.
type manifest struct {
	MadeAt time.Time `json:"made_at"`
	// Token is an API token of player-a.
	Token string `json:"token"`
	// Tournaments has an id for each format, and for a league.
	Tournaments map[string]string `json:"tournaments"`
	// Games has the moves of every game, by id.
	Games      map[string][]string `json:"games"`
	Friendly   string              `json:"friendly"`
	Challenge  string              `json:"challenge"`
	Report     string              `json:"report"`
	Collection string              `json:"collection"`
	// Year is nil in the first release's.
	Year *year `json:"year,omitempty"`
}

func TestMakeFixture(t *testing.T) {
	if *fixtureName == "" {
		t.Skip("-fixture is not given")
	}
	folder := filepath.Join("testdata", *fixtureName)
	check(t, os.MkdirAll(folder, 0o755))

	description, err := api.Description()
	check(t, err)
	writeCompressed(t, filepath.Join(folder, "openapi.json.gz"), description)

	file := dbtest.SQLite(t)
	fillClub(t, file, filepath.Join(folder, "sqlite.json"))
	var copied bytes.Buffer
	_, err = backup.Write(t.Context(), file, &copied)
	check(t, errors.Join(err, os.WriteFile(filepath.Join(folder, "backup.gz"), copied.Bytes(), 0o644)))
	content, err := os.ReadFile(file)
	check(t, err)
	writeCompressed(t, filepath.Join(folder, "sqlite.db.gz"), content)

	url := dbtest.Postgres(t)
	fillClub(t, url, filepath.Join(folder, "postgres.json"))
	dump, err := exec.Command("pg_dump", "--no-owner", "--no-privileges", "--rows-per-insert=100", url).Output()
	check(t, err)
	// These lines are for psql, or for the server's own version alone.
	unportable := regexp.MustCompile(`(?m)^(\\(un)?restrict .*|SET \w+_timeout = 0;|-- Dumped .*)\n`)
	writeCompressed(t, filepath.Join(folder, "postgres.sql.gz"), unportable.ReplaceAll(dump, nil))
}

func fillClub(t *testing.T, location, manifestPath string) {
	// With a key of its own, the site keeps none in the database.
	site := apptest.Start(t, location, func(_ *apptest.Site, c *app.Config) {
		c.Accounts.SigningKey = apptest.Password + "-of-32-bytes-or-more"
	}, apptest.CallsLoopback)
	club := site.FoundClub()
	p := club.Players
	club.Tournaments["league"] = p["organiser"].Tournament(
		apptest.JSON{"name": "Test league", "format": "round_robin", "days_per_round": 7}, p["player-c"], p["player-d"])
	site.Settle()
	clubYear := fillYear(p["organiser"])
	made := manifest{
		MadeAt: time.Now().UTC(), Tournaments: club.Tournaments, Games: map[string][]string{},
		Friendly: club.Game.ID, Challenge: club.Challenge, Report: club.Report, Collection: club.Collection, Year: clubYear,
	}
	made.Token = p["player-a"].Post("/me/tokens", apptest.JSON{"name": "Test", "scopes": auth.TokenScopes()}).
		Want(http.StatusCreated).String("token")
	for username := range p {
		for _, game := range apptest.As[listOfIDs](site.Stranger().Get("/players/" + username + "/games").OK()).Items {
			made.Games[game.ID] = site.Game(game.ID).Moves
		}
	}
	site.Stop()
	encoded, err := json.Marshal(made)
	check(t, errors.Join(err, os.WriteFile(manifestPath, append(encoded, '\n'), 0o644)))
}

func writeCompressed(t *testing.T, path string, content []byte) {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	_, err := writer.Write(content)
	check(t, errors.Join(err, writer.Close()))
	check(t, os.WriteFile(path, compressed.Bytes(), 0o644))
}

package archive_test

import (
	"compress/gzip"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

// firstRelease fills a database with what the first release stored, and leaves it unmigrated.
func firstRelease(t *testing.T, location string) {
	t.Helper()
	name, postgres := "sqlite.db.gz", strings.Contains(location, "://")
	if postgres {
		name = "postgres.sql.gz"
	}
	file, err := os.Open("../compat/testdata/first/" + name)
	check(t, err)
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	check(t, err)
	content, err := io.ReadAll(unpacked)
	check(t, err)
	if postgres {
		dbtest.Exec(t, location, string(content))
	} else {
		check(t, os.WriteFile(location, content, 0o600))
	}
}

func TestTheFirstReleasesArchiveIsBroughtUpToDate(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, location string) {
		firstRelease(t, location)
		db := dbtest.Open(t, location)
		_, err := db.Exec("UPDATE archive_games SET pdn = $1 WHERE collection_id <> ''",
			`[Site "\\\\club\\a \\\"b\" \\ "]`+"\n[GameType \"22\"]\n\n"+`1. 22-18 {c\\d} *`+"\n\n")
		check(t, err)
		_, err = db.Exec("UPDATE tournaments SET name = 'Renamed trophy'")
		check(t, err)
		var inTournaments int
		check(t, db.QueryRow("SELECT count(*) FROM games WHERE tournament_id <> '' AND status = 'finished' AND ply > 0").Scan(&inTournaments))
		if inTournaments == 0 {
			t.Fatal("the fixture has no finished tournament game")
		}

		site := apptest.Start(t, location)
		check(t, site.Archive.Work(t.Context()))
		wantGames(t, site, "event=renamed", inTournaments)
		id := site.Stranger().Get("/archive/games?source=imported").OK().String("items.0.id")
		record, err := site.Archive.Record(t.Context(), id)
		check(t, err)
		if record.Tags["Site"] != `\\club\a \"b" \` || record.Main.Steps[0].Comment != `c\\d` {
			t.Errorf("the site is %s, and the comment %s", record.Tags["Site"], record.Main.Steps[0].Comment)
		}
	})
}

package backup_test

import (
	"bytes"
	"compress/gzip"
	"encoding/hex"
	"io"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/backup"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

func write(t *testing.T, location string) []byte {
	t.Helper()
	var file bytes.Buffer
	if _, err := backup.Write(t.Context(), location, &file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func restore(t *testing.T, location string, file []byte) error {
	_, err := backup.Restore(t.Context(), location, bytes.NewReader(file))
	return err
}

func exec(t *testing.T, location, statement string, args ...any) {
	t.Helper()
	if _, err := dbtest.Open(t, location).Exec(statement, args...); err != nil {
		t.Fatal(err)
	}
}

func wantSame(t *testing.T, got, want map[string][]string) {
	t.Helper()
	if len(got) != len(want) {
		t.Errorf("tables %v, want %v", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
	for table, rows := range want {
		if !slices.Equal(got[table], rows) {
			t.Errorf("%s holds\n%.2000s\nwant\n%.2000s", table, strings.Join(got[table], "\n"), strings.Join(rows, "\n"))
		}
	}
}

func TestNothingDiffersInAnyDirection(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		club, from := site.FoundClub(), site.Config.Storage.Location
		club.Players["admin"].Subscribe()
		site.Stop()
		// Values that JSON or a driver might bend, and more rows than one insert takes.
		exec(t, from, "INSERT INTO import_chunks VALUES ('empty', $1, 0, $2), ('long', 0, 0, $3)",
			int64(1<<63-1), []byte{}, bytes.Repeat([]byte{0, 0xff, '\n'}, 100_000))
		exec(t, from, "UPDATE ratings SET volatility = $1, deviation = $2", 0.1+1e-17*3, 350.0)
		exec(t, from, `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2600)
			INSERT INTO outages SELECT i, i FROM n`)
		want, file := dbtest.Contents(t, from), write(t, from)
		for _, table := range []string{"games", "pairings", "ratings", "chat_messages", "archive_games", "links", "push_keys", "push_subscriptions"} {
			if len(want[table]) == 0 {
				t.Fatalf("the club leaves %s empty", table)
			}
		}
		dbtest.Each(t, func(t *testing.T, to string) {
			if err := restore(t, to, file); err != nil {
				t.Fatal(err)
			}
			wantSame(t, dbtest.Contents(t, to), want)
			moved := apptest.Start(t, to)
			club.Players.Mover(club.Game).On(moved).Move(club.Game, club.Game.LegalMoves[0]).OK()
		})
	}, apptest.CallsLoopback)
}

// stalled runs meanwhile at the first write.
type stalled struct {
	bytes.Buffer
	meanwhile func()
}

func (s *stalled) Write(data []byte) (int, error) {
	s.meanwhile()
	return s.Buffer.Write(data)
}

func TestABackupIsOfOneMomentAndHoldsUpNoMove(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		players, from := site.RegisterAll("anna", "bruno"), site.Config.Storage.Location
		game := players.PlayFirst(players["anna"].Challenge(players["bruno"], apptest.JSON{}), 2)
		// This fills the output's buffer before the games are read.
		noise := make([]byte, 1<<20)
		_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
		exec(t, from, "INSERT INTO analyses VALUES ('noise', '', '', '', $1, '', '', 1, 1)", hex.EncodeToString(noise))
		file := &stalled{meanwhile: sync.OnceFunc(func() { players.PlayFirst(game, 2) })}
		if _, err := backup.Write(t.Context(), from, file); err != nil {
			t.Fatal(err)
		}
		to := dbtest.SQLite(t)
		if err := restore(t, to, file.Bytes()); err != nil {
			t.Fatal(err)
		}
		if served, restored := site.Game(game.ID).Ply, apptest.Start(t, to).Game(game.ID).Ply; served != 4 || restored != 2 {
			t.Errorf("the server is at ply %d and the backup at %d, want 4 and 2", served, restored)
		}
	})
}

func smallBackup(t *testing.T) []byte {
	site := apptest.New(t)
	site.Register("anna")
	return write(t, site.Config.Storage.Location)
}

// edited returns the backup unpacked and changed.
func edited(t *testing.T, file []byte, pattern, replacement string) []byte {
	t.Helper()
	reader, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	plain, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return regexp.MustCompile(pattern).ReplaceAll(plain, []byte(replacement))
}

func TestABadBackupIsNamedAndLeavesTheDatabaseEmpty(t *testing.T) {
	file := smallBackup(t)
	wrongSum := slices.Clone(file)
	wrongSum[len(file)-6]++
	cases := []struct {
		file []byte
		want string
	}{
		{nil, "not a backup"},
		{[]byte("SQLite format 3\x00"), "not a backup"},
		{edited(t, file, `damiera-backup`, `other`), "not a backup"},
		{edited(t, file, `"version":1`, `"version":2`), "format 2, from a later Damiera"},
		{edited(t, file, `"schema":\d+`, `"schema":99999`), "schema 99999, from a later Damiera"},
		{file[:len(file)-200], "damaged or incomplete"},
		{wrongSum, "checksum"},
		{edited(t, file, `\["anna".*\n`, ``), "rows, and should have"},
		{edited(t, file, `\["anna",`, `[7,`), "folded is not of the kind text"},
		{edited(t, file, `\{"table":"blocks".*\n`, ``), "lacks the table blocks"},
		{edited(t, file, `"table":"blocks"`, `"table":"other"`), `"other" does not fit`},
	}
	dbtest.Each(t, func(t *testing.T, to string) {
		for _, c := range cases {
			if err := restore(t, to, c.file); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("error %v, want %q", err, c.want)
			}
			wantSame(t, dbtest.Contents(t, to), nil)
		}
		if err := restore(t, to, edited(t, file, `\n`, "\r\n")); err != nil {
			t.Errorf("after the failures: %v", err)
		}
	})
}

func TestADatabaseThatIsNotEmptyIsLeftAlone(t *testing.T) {
	file := smallBackup(t)
	dbtest.Each(t, func(t *testing.T, to string) {
		exec(t, to, "CREATE TABLE precious AS SELECT 1 AS n")
		if err := restore(t, to, file); err == nil || !strings.Contains(err.Error(), "not empty") {
			t.Errorf("error %v", err)
		}
		wantSame(t, dbtest.Contents(t, to), map[string][]string{"precious": {"1"}})
		if _, err := backup.Write(t.Context(), to, io.Discard); err == nil || !strings.Contains(err.Error(), "not a database of Damiera's") {
			t.Errorf("backing it up: error %v", err)
		}
	})
}

func TestAnInterruptedRestoreIsNotServedAndCanBeRunAgain(t *testing.T) {
	file := smallBackup(t)
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		site.Stop()
		to := site.Config.Storage.Location
		exec(t, to, "CREATE TABLE restore_unfinished (id BIGINT)")
		if _, err := storage.Open(t.Context(), storage.Options{Location: to}); err == nil || !strings.Contains(err.Error(), "interrupted") {
			t.Fatalf("opening it: error %v", err)
		}
		if err := restore(t, to, file); err != nil {
			t.Fatal(err)
		}
		apptest.Start(t, to).Stranger().Get("/players/anna").OK()
	})
}

func TestABackupOfAnEarlierSchemaIsMigrated(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, to string) {
		if err := restore(t, to, []byte(earlyBackup)); err != nil {
			t.Fatal(err)
		}
		if apptest.Start(t, to).Stranger().Get("/registration").OK().Value("open") != false {
			t.Error("the setting was lost")
		}
	})
}

const earlyBackup = `{"format":"damiera-backup","version":1,"schema":2}
{"table":"settings","columns":[{"name":"value","kind":"text"},{"name":"name","kind":"text"}]}
["closed","registration"]
{"table":"heartbeat","columns":[{"name":"id","kind":"integer"},{"name":"beat_at","kind":"integer"},{"name":"lost_ms","kind":"integer"}]}
[1,0,0]
{"table":"outages","columns":[{"name":"began_at","kind":"integer"},{"name":"ended_at","kind":"integer"}]}
{"table":"nodes","columns":[{"name":"id","kind":"text"},{"name":"seen_at","kind":"integer"}]}
{"table":"rate_limits","columns":[{"name":"bucket","kind":"text"},{"name":"full_at","kind":"integer"}]}
{"table":"jobs","columns":[{"name":"id","kind":"text"},{"name":"kind","kind":"text"},{"name":"subject","kind":"text"},` +
	`{"name":"run_at","kind":"integer"},{"name":"attempts","kind":"integer"}]}
{"total_rows":2}
`
